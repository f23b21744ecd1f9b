import type { JsonObject } from "../json/value.ts";
import { type AddNote, resolveRefs, toArray, toObject, toTrimmedString } from "./document.ts";
import type { Operation } from "./operations.ts";

const createApiKeyBlock = (name: string) => ({ type: "apiKey", in: "header", name });

/** The `auth` block for a scheme, with a caveat if it is not equivalent. */
function convertScheme(
  scheme: JsonObject,
  scopes: string[],
  base: string,
): { block: JsonObject; caveat?: string } | undefined {
  const type = toTrimmedString(scheme.type).toLowerCase();
  const name = toTrimmedString(scheme.name);
  if (type === "apikey")
    return scheme.in === "header" && !/csrf|xsrf/i.test(name) ? { block: createApiKeyBlock(name) } : undefined;
  const rawTokenUrl = toTrimmedString(toObject(toObject(scheme.flows).clientCredentials).tokenUrl);
  if (type === "oauth2" && rawTokenUrl) {
    const tokenUrl = URL.canParse(rawTokenUrl, base) ? new URL(rawTokenUrl, base).href : rawTokenUrl;
    const block = { type: "oauth2", flow: "client_credentials", tokenUrl, scopes };
    return URL.canParse(tokenUrl)
      ? { block }
      : { block, caveat: "has a relative `tokenUrl`. Replace it with a full `https://` URL." };
  }
  if (!["http", "oauth2", "openidconnect"].includes(type)) return undefined;
  const prefix = /^basic$/i.test(toTrimmedString(scheme.scheme)) ? "Basic" : "Bearer";
  const caveat = `becomes a key in the \`Authorization\` header. An agent's key is the whole value, starting with \`${prefix}\`.`;
  return { block: createApiKeyBlock("Authorization"), caveat };
}

/** Returns one block for all the selected operations. A protected API never yields an open manifest. */
export function convertAuth(
  document: JsonObject,
  selected: Operation[],
  base: string,
  addNote: AddNote,
): JsonObject | undefined {
  const declaredSchemes = toObject(toObject(document.components).securitySchemes);
  const requirements = selected.map(({ fields }) => fields.security ?? document.security);
  const uses = requirements.flatMap(toArray).flatMap((requirement) => Object.entries(toObject(requirement)));
  // A scheme that is declared and never applied is ambiguous, and is treated as required.
  const isUnspecified = uses.length === 0 && requirements.includes(undefined);
  const names = isUnspecified ? Object.keys(declaredSchemes) : [...new Set(uses.map(([name]) => name))];
  if (names.length === 0) return undefined;

  const candidates = names.map((name) => {
    const schemeUses = uses.filter(([usedName]) => usedName === name);
    const scopes = [...new Set(schemeUses.flatMap(([, scopeNames]) => toArray(scopeNames).map(String)))];
    return {
      name,
      count: schemeUses.length,
      ...convertScheme(resolveRefs(document, declaredSchemes[name], addNote), scopes, base),
    };
  });
  const [best] = candidates
    .filter(({ block }) => block)
    .sort((a, b) => b.count - a.count || Number(Boolean(a.caveat)) - Number(Boolean(b.caveat)));
  if (best?.caveat) addNote(`The scheme \`${best.name}\` ${best.caveat}`);
  for (const { name, block } of candidates.filter((candidate) => candidate !== best)) {
    addNote(`The scheme \`${name}\` is omitted: a manifest ${block ? "has only one" : "cannot describe it"}.`);
  }
  const isOpen = (security: unknown) =>
    toArray(security).length === 0 ||
    toArray(security).some((requirement) => Object.keys(toObject(requirement)).length === 0);
  if (requirements.some(isOpen))
    addNote("Some operations need no credentials, but a manifest's `auth` applies to every tool.");
  if (best) return best.block;
  addNote(
    "The page code calls with the visitor's session. For other agents the manifest requires a key in `X-API-Key`, which your server has to check.",
  );
  return createApiKeyBlock("X-API-Key");
}
