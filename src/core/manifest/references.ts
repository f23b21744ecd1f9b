import { type JsonRewrite, replaceWith } from "../json/fix.ts";
import { parseRef, toRef } from "../json/pointer.ts";
import {
  getChildNode,
  getDescendantNode,
  getJsonPath,
  isObjectNode,
  type JsonNode,
  type JsonObject,
} from "../json/value.ts";

export interface ReferenceIndex {
  /** Resolves the `$ref` of `schema`. `target` is undefined for a dangling reference. */
  resolveRef(schema: JsonObject): { isRemote: boolean; target: unknown };
  /** Returns a function that lists the `$ref` rewrites for renaming `key` to `name`, or undefined if they are unknown. */
  planRename(key: JsonNode, name: string): (() => JsonRewrite[]) | undefined;
}

const ROOT_URI = "https://schema.invalid/input/";
const DATA_KEYWORDS = new Set(["const", "default", "enum", "example", "examples"]);

/** Resolves `reference` against `base`, without its fragment. A `urn:` base resolves only fragments. */
function resolveDocumentUri(reference: string, base: string): string {
  const [uri = ""] = reference.split("#");
  return !uri ? base : URL.canParse(uri, base) ? new URL(uri, base).href : uri;
}

const getFragment = (reference: string) => `#${reference.split("#")[1] ?? ""}`;

/** Indexes the values under every key, even an unknown keyword, because a `$ref` can point to any of them. */
export function indexReferences(root: JsonNode, idKeyword: string): ReferenceIndex {
  const documents = new Map([[ROOT_URI, root]]);
  const anchors = new Map<string, unknown>();
  const bases = new Map<unknown, string>();
  const refs: JsonNode[] = [];
  let isSingleDocument = true;

  function indexNode(node: JsonNode, outerBase: string): void {
    let base = outerBase;
    if (Array.isArray(node.value)) for (const index of node.value.keys()) indexNode(getChildNode(node, index), base);
    if (!isObjectNode(node)) return;
    const { $ref, $anchor, $dynamicAnchor, [idKeyword]: id } = node.value;
    if (typeof id === "string") {
      base = resolveDocumentUri(id, base);
      if (base !== outerBase) documents.set(base, node);
      isSingleDocument &&= node === root || base === outerBase;
      anchors.set(base + getFragment(id), node.value);
    }
    for (const anchor of [$anchor, $dynamicAnchor])
      if (typeof anchor === "string") anchors.set(`${base}#${anchor}`, node.value);
    if (typeof $ref === "string") {
      bases.set(node.value, base);
      refs.push(getChildNode(node, "$ref"));
      isSingleDocument &&= $ref.startsWith("#");
    }
    const isSchemaMap = /^(?:properties|\$defs|definitions)$/i.test(`${node.key}`);
    for (const key in node.value) if (isSchemaMap || !DATA_KEYWORDS.has(key)) indexNode(getChildNode(node, key), base);
  }
  indexNode(root, ROOT_URI);

  /** The references whose pointer ends at or passes through each object. */
  const refsByObject = new Map<unknown, { node: JsonNode; keys: string[] }[]>();
  for (const node of refs) {
    const keys = parseRef(node.value as string) ?? [];
    for (
      let ancestor = getDescendantNode(root, keys);
      ancestor !== root && ancestor.parent;
      ancestor = ancestor.parent
    ) {
      if (typeof ancestor.value !== "object") continue;
      const objectRefs = refsByObject.get(ancestor.value) ?? [];
      objectRefs.push({ node, keys });
      refsByObject.set(ancestor.value, objectRefs);
    }
  }

  return {
    resolveRef(schema) {
      const ref = schema.$ref as string;
      const uri = resolveDocumentUri(ref, bases.get(schema) ?? ROOT_URI);
      const document = documents.get(uri);
      const keys = parseRef(getFragment(ref));
      const target = document && (keys ? getDescendantNode(document, keys).value : anchors.get(uri + getFragment(ref)));
      return { isRemote: !document, target };
    },

    planRename(key, name) {
      if (!isSingleDocument && typeof key.value === "object") return undefined;
      return () => {
        const depth = getJsonPath(key).length - getJsonPath(root).length;
        return (refsByObject.get(key.value) ?? []).map(({ node, keys }) => ({
          node,
          transform: replaceWith(toRef(keys.with(depth - 1, name))),
        }));
      };
    },
  };
}
