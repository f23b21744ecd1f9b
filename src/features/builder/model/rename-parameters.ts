import { parseRef, toRef } from "../../../core/json/pointer.ts";
import {
  getTreeItems,
  getTreeString,
  getTreeValue,
  isTreeObject,
  type JsonTree,
  setTreeValue,
  type TreeEntry,
  type TreeObject,
} from "../../../core/json/tree.ts";

/** Maps an imported parameter name to its new name, or to `null` if the parameter was removed. */
export type ParameterRenameMap = Map<string, string | null>;

const COMBINATOR_KEYWORDS = ["allOf", "anyOf", "oneOf"];
const CONDITION_KEYWORDS = ["if", "not"];
const DEPENDENCY_KEYWORDS = ["dependentRequired", "dependentSchemas", "dependencies"];
const DATA_KEYWORDS = ["const", "default", "enum", "examples"];
const SCHEMA_MAP_KEYWORDS = ["properties", "patternProperties", "$defs", "definitions", ...DEPENDENCY_KEYWORDS];

const isJsonEqual = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function mapEntries(value: JsonTree, transform: (entry: TreeEntry) => TreeEntry[]): JsonTree {
  return isTreeObject(value) ? { entries: value.entries.flatMap(transform) } : value;
}

/** Returns the subschemas that apply to the whole arguments object, through combinators, conditionals and `$ref`s. */
export function findAppliedSchemas(root: JsonTree | undefined): JsonTree[] {
  const appliedSchemas = new Set(root ? [root] : []);
  for (const schema of appliedSchemas) {
    const keys = parseRef(getTreeString(getTreeValue(schema, "$ref")));
    const branches = COMBINATOR_KEYWORDS.flatMap((keyword) => getTreeItems(getTreeValue(schema, keyword)));
    for (const subschema of [
      ...branches,
      getTreeValue(schema, "then"),
      getTreeValue(schema, "else"),
      keys && getTreeValue(root, ...keys),
    ])
      if (subschema) appliedSchemas.add(subschema);
  }
  return [...appliedSchemas].slice(1);
}

/**
 * Applies `renames` to the keywords that name a parameter, in `schema` and the subschemas that apply to the same
 * object.
 */
function applyRenames(schema: JsonTree, renames: ParameterRenameMap, root: JsonTree, ancestorRefs: string[]): JsonTree {
  const renameInSubschema = (subschema: JsonTree, activeRenames = renames) =>
    applyRenames(subschema, activeRenames, root, ancestorRefs);
  const getCurrentName = (name: string) => (renames.has(name) ? renames.get(name) : name) ?? [];
  const renameItems = (array: JsonTree): JsonTree =>
    Array.isArray(array)
      ? array.flatMap<JsonTree>((name) => (typeof name === "string" ? getCurrentName(name) : [name]))
      : array;
  const renameKeys = (map: JsonTree, mapValue = (value: JsonTree) => value) =>
    mapEntries(map, ([name, value]) =>
      [getCurrentName(name)].flat().map((newName): TreeEntry => [newName, mapValue(value)]),
    );
  const requiresRemovedParameter = (branch: JsonTree) =>
    getTreeItems(getTreeValue(branch, "required")).some((name) => renames.get(getTreeString(name)) === null);

  const result = mapEntries(schema, ([keyword, value]): TreeEntry[] => {
    if (keyword === "required") return [[keyword, renameItems(value)]];
    if (keyword === "properties" || keyword === "default") return [[keyword, renameKeys(value)]];
    if (keyword === "examples" && Array.isArray(value)) return [[keyword, value.map((example) => renameKeys(example))]];
    if (keyword === "propertyNames")
      return [[keyword, mapEntries(value, ([key, array]) => [[key, key === "enum" ? renameItems(array) : array]])]];
    if (keyword === "discriminator") {
      const name = renames.get(getTreeString(getTreeValue(value, "propertyName")));
      return name === null ? [] : [[keyword, name === undefined ? value : setTreeValue(value, ["propertyName"], name)]];
    }
    if (DEPENDENCY_KEYWORDS.includes(keyword))
      return [[keyword, renameKeys(value, (dependency) => renameInSubschema(renameItems(dependency)))]];
    if (keyword === "then" || keyword === "else") return [[keyword, renameInSubschema(value)]];
    // A condition on a removed parameter remains correct, because that parameter is never sent.
    if (CONDITION_KEYWORDS.includes(keyword))
      return [[keyword, renameInSubschema(value, new Map([...renames].filter(([, newName]) => newName !== null)))]];
    if (!COMBINATOR_KEYWORDS.includes(keyword) || !Array.isArray(value) || value.length === 0)
      return [[keyword, value]];
    const branches = value.filter((branch) => keyword === "allOf" || !requiresRemovedParameter(branch));
    return branches.length > 0 ? [[keyword, branches.map((branch) => renameInSubschema(branch))]] : [];
  });

  const ref = getTreeString(getTreeValue(schema, "$ref"));
  const path = parseRef(ref);
  const target = path?.length && !ancestorRefs.includes(ref) ? getTreeValue(root, ...path) : undefined;
  const copy = target && applyRenames(target, renames, root, [...ancestorRefs, ref]);
  if (!copy || isJsonEqual(copy, target)) return result;
  // Other schemas may refer to the same definition, so inline a renamed copy instead of editing it.
  return setTreeValue(
    setTreeValue(result, ["$ref"], undefined),
    ["allOf"],
    [...getTreeItems(getTreeValue(result, "allOf")), copy],
  );
}

function mapRefs(schema: JsonTree, transform: (ref: string) => string): JsonTree {
  // References in a subschema with an `$id` resolve against that subschema, so skip it.
  const mapSubschema = (value: JsonTree) =>
    /^[^#]/.test(getTreeString(getTreeValue(value, "$id"))) ? value : mapRefs(value, transform);
  if (Array.isArray(schema)) return schema.map(mapSubschema);
  return mapEntries(schema, ([keyword, value]) => {
    if (keyword === "$ref" && typeof value === "string") return [[keyword, transform(value)]];
    if (SCHEMA_MAP_KEYWORDS.includes(keyword))
      return [[keyword, mapEntries(value, ([name, subschema]) => [[name, mapSubschema(subschema)]])]];
    return [[keyword, DATA_KEYWORDS.includes(keyword) ? value : mapSubschema(value)]];
  });
}

/** Returns `schema` with `renames` applied. `schema` must use only the imported parameter names. */
export const renameInKeywords = (schema: JsonTree, renames: ParameterRenameMap): JsonTree =>
  applyRenames(schema, renames, schema, []);

/**
 * Updates each `$ref` to a renamed parameter. For a removed one, copies its schema from `removedSchemas` to `$defs`.
 */
export function renameInRefs(
  schema: TreeObject,
  renames: ParameterRenameMap,
  removedSchemas: JsonTree | undefined,
): JsonTree {
  const definitionsKey = /draft-0/.test(getTreeString(getTreeValue(schema, "$schema"))) ? "definitions" : "$defs";
  const definitionNames = new Map<string, string>();
  function updateRef(ref: string): string {
    const [firstKey, name = "", ...rest] = parseRef(ref) ?? [];
    const newName = firstKey === "properties" ? renames.get(name) : undefined;
    if (newName !== null) return newName === undefined ? ref : toRef(["properties", newName, ...rest]);
    if (!getTreeValue(removedSchemas, name)) return ref;
    let definitionName = name;
    while (getTreeValue(schema, definitionsKey, definitionName) !== undefined) definitionName += "_";
    definitionNames.set(name, definitionName);
    return toRef([definitionsKey, definitionName, ...rest]);
  }
  let result = mapRefs(schema, updateRef);
  // `updateRef` can add entries during this loop, and the iterator includes them.
  for (const [name, definitionName] of definitionNames)
    result = setTreeValue(
      result,
      [definitionsKey, definitionName],
      mapRefs(getTreeValue(removedSchemas, name) ?? true, updateRef),
    );
  return result;
}
