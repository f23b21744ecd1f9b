// Scans the source text, not the parsed value: a comment or an overridden key is just as public.

import { applyEdits, type TextEdit } from "../text/edits.ts";
import type { TextRange } from "../text/range.ts";

export interface Secret extends TextRange {
  /** With its escapes decoded. */
  value: string;
  /** False for a value that could as well be an identifier or an example. */
  isCertain: boolean;
}

type Confidence = "certain" | "suspected" | undefined;

// Repeats are bounded, since the regular expression engine overflows its stack on a run of megabytes.

/** Keys and tokens with an issuer-specific prefix. */
const TOKENS = [
  /[sr]k_(?:live|test)_\w{10,4096}/,
  /whsec_\w{20,4096}/,
  /sk-[\w-]{20,4096}/,
  /gh[pousr]_\w{30,4096}/,
  /github_pat_\w{30,4096}/,
  /glpat-[\w-]{20,4096}/,
  /xox[abeprs]-[\w-]{10,4096}/,
  /A[KS]IA[0-9A-Z]{16}\b/,
  /hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20,40}/,
  /AIza[\w-]{35}/,
  /(?<!-)eyJ[\w-]{8,4096}\.eyJ[\w-]{8,4096}\.[\w-]{8,4096}/,
];
const TOKEN = new RegExp(`\\b(?:${TOKENS.map(({ source }) => source).join("|")})`, "g");
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/g;

/** In each of these patterns, the first group captures the secret. */
const SECRET_FIELD =
  /(?:key|secret|token|passw(?:or)?d|"pwd|credential|authorization|"x-auth|"example|"value|"default|"const)s?"\s*:\s*"([^"\\\s]{6,4096})"/dgi;
const HEADER_NAME_FIELD = /"auth\w{0,12}"\s*:\s*\{[^{}]{0,500}?"(?:name|header\w{0,5})"\s*:\s*"([^"\\\s]{12,4096})"/dgi;
const SECRET_IN_TEXT =
  /(?:\b(?:Bearer|Basic) |[?&](?:api[_-]?key|key|(?:access_)?token|(?:client_)?secret|password)=|X-API-Key: ?|\bAPI key |;(?:Password|Pwd)=)([\w.~+/=-]{10,4096})/dgi;
const URL_PASSWORD = /:\/\/[^\s"/:@]{0,100}:([^\s"/@]{1,200})@/dg;
/** The query string of a URL that agents call, and each parameter in it with a long value. */
const ENDPOINT_QUERY = /(?:endpoint|"(?:base|token)?_?ur[il])"\s*:\s*"[^"?]{0,2000}(\?[^"#]{0,8192})/dgi;
const QUERY_PARAMETER = /[?&](?:([^=&?]{1,100})=)?([\w.~+/=%-]{20,4096})(?=&|$)/dg;
/** Parameters whose values are random but public. */
const IDENTIFIER_PARAMETER =
  /(?:^|[_.-])(?:[gu]u)?ids?$|^(?:v|version|rev|ref|sha\d*|commit|hash|cursor|after|before|tenant|project|utm_\w+)$/i;
/** An array or a map of secrets, and each string value in it. */
const SECRET_GROUP = /(?:key|secret|token|password|credential)s"\s*:\s*[[{]([^\]}]{0,4096})/dgi;
const GROUP_MEMBER = /(?:"(\w*)"\s*:\s*)?"([^"\\\s]{12,4096})"(?!\s*:)/dg;

const PLACEHOLDER =
  /your|example|sample|placeholder|change_?me|replace|redacted|dummy|insert|[_-]here|xxxx|\*\*\*|\.\.\.|…|[<>{}[\]]|^[$%]/i;
const DEFAULT_PASSWORD =
  /^(?:my|db|the|user)?[_-]?(?:p|pw|pwd|pass|passw(?:[o0]r)?d|secret|token|key|root|admin|test|guest|postgres|mysql)[_-]?(?:1|123|1234)?$/i;
const NOT_SECRET_FIELD =
  /pub(?:lic|lishable)?[_-]?keys?$|(?:sort|cache|primary|idempotency|index[_-]?now|site|page|next)[_-]?(?:key|token)s?$/i;
const ALWAYS_SECRET_FIELD =
  /(?:secret|passw(?:or)?d|pwd|authorization|(?:api|secret|private|access|auth|bearer|refresh)[_-]?(?:key|token))s?$/i;
/** Fields that contain a secret only inside an object whose key matches `INSIDE_SECRET`. */
const NEUTRAL_FIELD = /^(?:value|default|const|example)s?$/;
const INSIDE_SECRET =
  /(?:"auth|"authentication|authorization|headers|"env|api[_-]?key|secret|password|(?:access|auth)_?token)s?"\s*:[^}]*$/i;
const INSIDE_EXAMPLE = /(?:example|sample)\w*"\s*:\s*[[{][^}]*$/i;
const NOT_SECRET_VALUE =
  /^(?:https?:|\/[a-z.-]+(?:\/|$)|pk_|did:|oauth[\d.]*$|[\w.-]+@[\w-]+\.[a-z]+$|env:|0x[0-9a-f]{40}$|[A-Z]+(?:_[A-Z0-9]+)+$|(?:string|required|optional|none|header|bearer)$)/;

/** Letters mixed with digits, or many changes of case, unlike a word, a header's name or a date. */
const looksRandom = (value: string) =>
  value.length >= 12 && /\d[A-Za-z]+\d|[A-Za-z][_-]?\d{6}|(?:[a-z]{1,2}[A-Z]{1,2}){5}/.test(value);

/** Random throughout, unlike a product code. */
const looksGenerated = (value: string) =>
  value.length >= 16 && (value.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[A-Z](?=[a-z][A-Z])/g)?.length ?? 0) >= 5;

function classifyField(text: string, { index, 0: match }: RegExpExecArray, value: string): Confidence {
  const keyEnd = index + match.indexOf('"', 1);
  const key = text.slice(text.lastIndexOf('"', keyEnd - 1) + 1, keyEnd);
  if (NOT_SECRET_FIELD.test(key) || NOT_SECRET_VALUE.test(value) || DEFAULT_PASSWORD.test(value)) return undefined;
  const isNamedSecret = ALWAYS_SECRET_FIELD.test(key);
  // A value of words only, such as "out-of-band", describes the secret.
  if (!looksRandom(value) && !(isNamedSecret && /\d|^[A-Za-z]{16}/.test(value))) return undefined;

  const precedingText = text.slice(Math.max(0, index - 300), index);
  // "sha256-hmac" and "min8chars" may describe the secret too.
  const isAmbiguous =
    key === "example" || INSIDE_EXAMPLE.test(precedingText) || (!looksRandom(value) && /-|\d[a-z]{3}/.test(value));
  if (isNamedSecret || INSIDE_SECRET.test(precedingText)) return isAmbiguous ? "suspected" : "certain";
  if (NEUTRAL_FIELD.test(key) || !looksGenerated(value)) return undefined;
  // A base 58 value is as likely to be a public cryptocurrency address.
  const isAccessToken = /^(?:\w+_)?(?:token|credentials?)$/i.test(key) && !/^[1-9A-HJ-NP-Za-km-z]{32,44}$/.test(value);
  return isAccessToken && !INSIDE_EXAMPLE.test(precedingText) ? "certain" : "suspected";
}

function classifyUrlPassword(value: string, text: string, { index, 0: match }: RegExpExecArray): Confidence {
  if (looksGenerated(value)) return "certain";
  const isExampleHost = /^(?:localhost|127\.0\.0\.1|host(?:name)?|db|[\w.-]*\bexample(?:\.\w+)?)(?![\w.-])/.test(
    text.slice(index + match.length, index + match.length + 100),
  );
  return isExampleHost || DEFAULT_PASSWORD.test(value) ? undefined : "suspected";
}

/** Any parameter name can carry a credential, as `code` does in Azure Functions and `sig` in signed URLs. */
function isSuspectedQuerySecret(name: string, encodedValue: string): boolean {
  if (IDENTIFIER_PARAMETER.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, "_")) || NOT_SECRET_FIELD.test(name)) return false;
  const value = encodedValue.replace(/%(?:2[BF]|3D)/gi, "/");
  // Any other percent-encoded character indicates text, such as a list or a URL.
  if (value.includes("%") || NOT_SECRET_VALUE.test(value)) return false;
  return looksGenerated(value) || (value.match(/[a-z][A-Z](?![a-z]{2})/g)?.length ?? 0) >= 4;
}

/** Yields edits that decode the escape sequences which can hide a secret or a word boundary. */
function* findEscapeEdits(text: string): Generator<TextEdit> {
  for (const { 0: sequence, index } of text.matchAll(/\\(?:u00[2-7][\da-f]|[\\/nrt])/gi)) {
    const character =
      sequence.length > 2 ? String.fromCharCode(Number.parseInt(sequence.slice(2), 16)) : sequence.charAt(1);
    // A decoded quote or backslash would end the value, so it becomes `|`.
    const replacement = /["\\]/.test(character) ? "|" : sequence.length === 2 && character !== "/" ? " " : character;
    yield { offset: index, length: sequence.length, replacement };
  }
}

export function findSecrets(original: string): Secret[] {
  const { text, toOriginal } = applyEdits(original, findEscapeEdits(original));
  const secretsByEndOffset = new Map<number, Secret>();
  const startOffsets = new Set<number>();
  const addSecret = (value: string, offset: number, confidence: Confidence) => {
    const end = offset + value.length;
    if (!confidence || PLACEHOLDER.test(value) || secretsByEndOffset.get(end)?.isCertain) return;
    startOffsets.add(offset);
    secretsByEndOffset.set(end, {
      ...toOriginal({ offset, length: value.length }),
      value,
      isCertain: confidence === "certain",
    });
  };
  const scanPattern = (
    pattern: RegExp,
    classifyMatch: (value: string, match: RegExpExecArray) => Confidence | false,
  ) => {
    // Unlike `matchAll`, `exec` does not copy the pattern, which dominates the time for a small file.
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const value = match[1] ?? match[0];
      addSecret(value, match.indices?.[1]?.[0] ?? match.index, classifyMatch(value, match) || undefined);
    }
  };
  scanPattern(TOKEN, (value) => (!value.startsWith("sk-") || looksRandom(value)) && "certain");
  scanPattern(PRIVATE_KEY, () => "certain");
  scanPattern(SECRET_FIELD, (value, match) => classifyField(text, match, value));
  scanPattern(HEADER_NAME_FIELD, (value) => (looksGenerated(value) ? "certain" : looksRandom(value) && "suspected"));
  scanPattern(
    SECRET_IN_TEXT,
    (value) => looksRandom(value) && !NOT_SECRET_VALUE.test(value) && (looksGenerated(value) ? "certain" : "suspected"),
  );
  scanPattern(URL_PASSWORD, (value, match) => classifyUrlPassword(value, text, match));
  for (const query of text.matchAll(ENDPOINT_QUERY)) {
    for (const { 1: name = "", 2: value = "", indices } of (query[1] ?? "").matchAll(QUERY_PARAMETER)) {
      const offset = (query.indices?.[1]?.[0] ?? 0) + (indices?.[2]?.[0] ?? 0);
      if (!startOffsets.has(offset) && isSuspectedQuerySecret(name, value)) addSecret(value, offset, "suspected");
    }
  }
  for (const group of text.matchAll(SECRET_GROUP)) {
    for (const { 1: name = "", 2: value = "", indices } of (group[1] ?? "").matchAll(GROUP_MEMBER)) {
      if (!looksGenerated(value) || /^(?:k?id|[nxy])$|[a-z_]I[dD]$|_id$/.test(name)) continue;
      addSecret(value, (group.indices?.[1]?.[0] ?? 0) + (indices?.[2]?.[0] ?? 0), classifyField(text, group, value));
    }
  }
  return [...secretsByEndOffset.values()].sort((a, b) => a.offset - b.offset);
}
