import * as fc from "fast-check";
import { KEYWORDS } from "../../../src/generated/meta-schemas.js";
import { STORE } from "./support.ts";

const WORDS = [
  ...["", " ", "x", "a b", "é", "1.0", "v1.0.0", "1.0.0-rc.1+b7", "01.0.0", "post", "GET", "object", "string", "int"],
  ...["/a", "//a", "/\\a", "/\t/a", "/", "/{id}", "https://a.example/x", "http://a.example", "https:///", "POST /a"],
  ...["none", "apiKey", "api_key", "oauth2", "OAuth", "bearer", "header", "query", "authorization_code", "#/$defs/a"],
];
const FIELDS = ["name", "description", "version", "tools", "author", "auth", "endpoint", "method", "inputSchema"];
const OTHER_KEYS = ["type", "in", "flow", "tokenUrl", "url", "path", "parameters", "Name", "__proto__", "a/b~c"];

const key = fc.oneof(fc.constantFrom(...FIELDS, ...OTHER_KEYS), fc.constantFrom(...KEYWORDS));
const scalar = fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(null, true, false, 0, 1, -1, 1.5));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: scalar, weight: 3 },
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3 }),
  ),
}));

export const schemaLike = fc.dictionary(fc.constantFrom(...KEYWORDS.filter((word) => word !== "$schema")), value, {
  maxKeys: 2,
});

const collectObjects = (node) =>
  typeof node === "object" && node
    ? [...(Array.isArray(node) ? [] : [node]), ...Object.values(node).flatMap(collectObjects)]
    : [];

const change = fc.record({
  object: fc.nat(),
  field: fc.nat(),
  action: fc.constantFrom("set", "set", "add", "rename", "delete"),
  key,
  value,
});

/** The store's manifest with a few fields set, added, renamed or deleted, at any depth. */
export const changedManifest = fc.array(change, { minLength: 1, maxLength: 3 }).map((changes) => {
  const manifest = JSON.parse(STORE);
  for (const { object, field, action, key, value } of changes) {
    const objects = collectObjects(manifest);
    const target = objects[object % objects.length];
    const names = Object.keys(target);
    const name = names[field % names.length] ?? key;
    const setField = (fieldName, fieldValue) =>
      Object.defineProperty(target, fieldName, {
        value: fieldValue,
        enumerable: true,
        writable: true,
        configurable: true,
      });
    if (action === "set" || action === "add") setField(action === "set" ? name : key, structuredClone(value));
    if (action === "rename") setField(key, target[name]);
    if (action === "rename" || action === "delete") delete target[name];
  }
  return JSON.stringify(manifest, null, 2);
});

const invalidJsonToken = fc.constantFrom(..."{}[],:\"\\'“\n\r\t\uFEFF\0 ", "//", "/*", "```", ",}", "😀");
const damagedText = fc
  .tuple(changedManifest, fc.array(fc.tuple(fc.nat(), fc.nat(30), invalidJsonToken), { maxLength: 3 }))
  .map(([text, edits]) =>
    edits.reduce(
      (current, [offset, length, token]) =>
        current.slice(0, offset % current.length) + token + current.slice((offset % current.length) + length),
      text,
    ),
  );

export const anyText = fc.oneof(
  changedManifest,
  damagedText,
  fc.json(),
  fc.string({ unit: invalidJsonToken }),
  fc.string({ unit: "binary" }),
);
