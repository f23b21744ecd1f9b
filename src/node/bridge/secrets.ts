import { JSON_STRING_OR_NUMBER } from "../../core/http/response.ts";
import { isJson } from "../../core/json/tree.ts";

const PLACEHOLDER = "[hidden]";
/** A shorter secret can equal an ordinary word or number, so it is redacted only from error bodies. */
const MIN_LENGTH_IN_DATA = 6;
/** A shorter secret can occur inside another value by chance, so it matches only as a whole token. */
const MIN_SUBSTRING_LENGTH = 12;

/** A token starts after a separator, which may be escaped: `\n`, `\u0022` or `%20`. */
const TOKEN_START = String.raw`(?:(?<![\p{L}\d][-_.]?)|(?<=\\[nrt]|\\u[\da-fA-F]{4}|%[\da-fA-F]{2}))`;
const TOKEN_END = String.raw`(?![-_.]?[\p{L}\d])`;
const ENTITY_NAMES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

const toHexPattern = (value: number, width: number) =>
  value
    .toString(16)
    .padStart(width, "0")
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);

/** Matches `character` literally, and as JSON, URLs and HTML escape it. */
function toCharacterPattern(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const codePoint = character.codePointAt(0) as number;
  const alternatives = [
    `\\\\{0,3}\\u{${codePoint.toString(16)}}`,
    character.replace(/[\s\S]/g, (unit) => `\\\\u${toHexPattern(unit.charCodeAt(0), 4)}`),
    [...Buffer.from(character)].map((byte) => `%(?:25)?${toHexPattern(byte, 2)}`).join(""),
    `&#(?:0*${codePoint}|x0*${toHexPattern(codePoint, 1)});`,
    ...(character in ENTITY_NAMES ? [`&${ENTITY_NAMES[character]};`] : []),
    ...(character === " " ? ["\\+"] : []),
  ];
  return `(?:${alternatives.reverse().join("|")})`;
}

function compilePattern(secrets: string[]): RegExp | undefined {
  // Longest first, so that a secret which contains another is redacted whole.
  const patterns = secrets
    .toSorted((a, b) => b.length - a.length)
    .map((secret) => {
      const pattern = [...secret].map(toCharacterPattern).join("");
      return secret.length < MIN_SUBSTRING_LENGTH ? TOKEN_START + pattern + TOKEN_END : pattern;
    });
  return patterns.length > 0 ? new RegExp(patterns.join("|"), "gu") : undefined;
}

function replaceMatches(text: string, pattern: RegExp | undefined): string {
  if (!pattern || text.search(pattern) < 0) return text;
  if (!isJson(text)) return text.replace(pattern, PLACEHOLDER);
  // JSON stays valid: a number that is a secret becomes a string.
  return text.replace(JSON_STRING_OR_NUMBER, (token) => {
    const redacted = token.replace(pattern, PLACEHOLDER);
    return redacted === token || token.startsWith('"') ? redacted : `"${redacted}"`;
  });
}

/** The parts of a header value that a server can echo separately: `Bearer TOKEN`, `Token key="KEY"`, `ID:KEY`. */
function extractSecrets(headerValue: string): string[] {
  const [, scheme = "", credential = headerValue] = /^(\S+) +(.+)$/.exec(headerValue) ?? [];
  const decoded = /^basic$/i.test(scheme) ? Buffer.from(credential, "base64").toString() : credential;
  // With an empty password, the user name is the key.
  const [, user, password] = /^([^:]*):(.*)$/.exec(decoded) ?? [];
  const parameters = [...credential.matchAll(/(?:^|[, ])[\w-]*(?:token|key|secret)="?([^\s",=][^\s",]*)/gi)];
  return [credential, password || user || "", ...parameters.map(([, value = ""]) => value)];
}

export type SecretRedactor = ReturnType<typeof createSecretRedactor>;

/** Removes credentials from text, since servers echo them: "Key abc123 has expired". */
export function createSecretRedactor() {
  const secrets = new Set<string>();
  let dataPattern: RegExp | undefined;
  let errorPattern: RegExp | undefined;

  function addSecret(secret: string | undefined): void {
    if (!secret) return;
    secrets.add(secret);
    errorPattern = compilePattern([...secrets]);
    dataPattern = compilePattern([...secrets].filter(({ length }) => length >= MIN_LENGTH_IN_DATA));
  }

  return {
    addSecret,
    addHeaderValue: (value = "") => extractSecrets(value).forEach(addSecret),
    redact: (text: string) => replaceMatches(text, dataPattern),
    redactErrorBody: (text: string) => replaceMatches(text, errorPattern),
  };
}
