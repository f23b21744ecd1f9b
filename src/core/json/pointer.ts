export type JsonKey = string | number;

const escapeKey = (key: JsonKey) =>
  typeof key === "number" ? key : key.replace(/[~/]/g, (character) => (character === "~" ? "~0" : "~1"));

export const toPointer = (path: JsonKey[]): string => path.map((key) => `/${escapeKey(key)}`).join("");

export const parsePointer = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));

/** Returns the keys in a `$ref` such as `#/$defs/a%20b`, or undefined for an anchor, another document or an invalid escape. */
export function parseRef(ref: string): string[] | undefined {
  try {
    const pointer = decodeURIComponent(ref);
    return ref.startsWith("#") && /^#(\/|$)/.test(pointer) ? parsePointer(pointer) : undefined;
  } catch {
    return undefined;
  }
}

/** The inverse of `parseRef`. */
export const toRef = (path: JsonKey[]): string =>
  `#${toPointer(path).replace(/[\s"#%<>[\\\]^`{|}]/g, encodeURIComponent)}`;
