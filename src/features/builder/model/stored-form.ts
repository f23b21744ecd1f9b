// The builder's draft format, in storage versions 1 and 2. Users' browsers hold these property names, so never rename
// or remove one. The types share nothing with `BuilderForm` and `JsonTree`, which can therefore change freely.
import { isTreeNumber, isTreeObject, type JsonTree, type TreeEntry, type TreeObject } from "../../../core/json/tree.ts";
import type { BuilderForm, BuilderParameter, BuilderTool } from "./form.ts";

type StoredJson = string | boolean | null | { digits: string } | StoredObject | StoredJson[];
type StoredObject = { entries: StoredEntry[] };
type StoredEntry = [key: string, value: StoredJson];

export interface StoredForm {
  source: StoredObject;
  tools: StoredTool[];
  spareAuth?: StoredObject;
  pasted?: string;
  openApiFile?: { name: string; text?: string };
  selection?: { apiTitle: string; operationKeys: string[]; baseUrl?: string };
}

interface StoredTool {
  id: string;
  source: StoredJson;
  parameters: StoredParameter[];
  endpointFollowsName?: boolean;
}

interface StoredParameter {
  id: string;
  name: string;
  importedName?: string;
  required: boolean;
  schema: StoredJson;
  firstSchema?: StoredJson;
  setAside?: StoredEntry[];
  lastRetyping?: { from: { schema: StoredJson; setAside: StoredEntry[] }; to: StoredJson };
  itemsSetAside?: StoredEntry[];
  nameInPath?: string;
}

/** Makes the type checker reject a conversion that omits an optional property. */
type AllProperties<Type> = Record<keyof Type, unknown>;

const serializeEntries = (entries: TreeEntry[]) =>
  entries.map(([key, value]): StoredEntry => [key, serializeJson(value)]);
const serializeObject = (object: TreeObject): StoredObject => ({ entries: serializeEntries(object.entries) });

function serializeJson(tree: JsonTree): StoredJson {
  if (Array.isArray(tree)) return tree.map(serializeJson);
  if (isTreeObject(tree)) return serializeObject(tree);
  return isTreeNumber(tree) ? { digits: tree.digits } : tree;
}

function serializeParameter(parameter: BuilderParameter): StoredParameter {
  const { originalSchema, inactiveKeywords, lastTypeChange, inactiveItemKeywords } = parameter;
  return {
    id: parameter.id,
    name: parameter.name,
    importedName: parameter.importedName,
    required: parameter.required,
    schema: serializeJson(parameter.schema),
    firstSchema: originalSchema && serializeJson(originalSchema),
    setAside: inactiveKeywords && serializeEntries(inactiveKeywords),
    lastRetyping: lastTypeChange && {
      from: {
        schema: serializeJson(lastTypeChange.from.schema),
        setAside: serializeEntries(lastTypeChange.from.inactiveKeywords),
      },
      to: serializeJson(lastTypeChange.to),
    },
    itemsSetAside: inactiveItemKeywords && serializeEntries(inactiveItemKeywords),
    nameInPath: parameter.placeholderName,
  };
}

const serializeTool = (tool: BuilderTool): StoredTool => ({
  id: tool.id,
  source: serializeJson(tool.source),
  parameters: tool.parameters.map(serializeParameter),
  endpointFollowsName: tool.isEndpointGenerated,
});

export function serializeForm(form: BuilderForm): StoredForm {
  const { inactiveAuthFields, openApiFile, selection } = form;
  return {
    source: serializeObject(form.source),
    tools: form.tools.map(serializeTool),
    spareAuth: inactiveAuthFields && serializeObject(inactiveAuthFields),
    pasted: form.importInput,
    openApiFile: openApiFile && { name: openApiFile.name, text: openApiFile.text },
    selection: selection && {
      apiTitle: selection.apiTitle,
      operationKeys: selection.operationKeys,
      baseUrl: selection.baseUrl,
    },
  };
}

const deserializeEntries = (entries: StoredEntry[]) =>
  entries.map(([key, value]): TreeEntry => [key, deserializeJson(value)]);
const deserializeObject = (stored: StoredObject): TreeObject => ({ entries: deserializeEntries(stored.entries) });

function deserializeJson(stored: StoredJson): JsonTree {
  if (typeof stored !== "object" || stored === null) return stored;
  if (Array.isArray(stored)) return stored.map(deserializeJson);
  return "digits" in stored ? { digits: stored.digits } : deserializeObject(stored);
}

function deserializeParameter(stored: StoredParameter): BuilderParameter {
  const { firstSchema, setAside, lastRetyping, itemsSetAside } = stored;
  return {
    id: stored.id,
    name: stored.name,
    importedName: stored.importedName,
    required: stored.required,
    schema: deserializeJson(stored.schema),
    originalSchema: firstSchema && deserializeJson(firstSchema),
    inactiveKeywords: setAside && deserializeEntries(setAside),
    lastTypeChange: lastRetyping && {
      from: {
        schema: deserializeJson(lastRetyping.from.schema),
        inactiveKeywords: deserializeEntries(lastRetyping.from.setAside),
      },
      to: deserializeJson(lastRetyping.to),
    },
    inactiveItemKeywords: itemsSetAside && deserializeEntries(itemsSetAside),
    placeholderName: stored.nameInPath,
  } satisfies AllProperties<BuilderParameter>;
}

function deserializeTool(stored: StoredTool): BuilderTool {
  return {
    id: stored.id,
    source: deserializeJson(stored.source),
    parameters: stored.parameters.map(deserializeParameter),
    isEndpointGenerated: stored.endpointFollowsName,
  } satisfies AllProperties<BuilderTool>;
}

/** Throws a `TypeError` if `stored` lacks a required array or object. */
export function deserializeForm(stored: StoredForm): BuilderForm {
  const { spareAuth, openApiFile, selection } = stored;
  return {
    source: deserializeObject(stored.source),
    tools: stored.tools.map(deserializeTool),
    inactiveAuthFields: spareAuth && deserializeObject(spareAuth),
    importInput: stored.pasted,
    openApiFile: openApiFile && { name: openApiFile.name, text: openApiFile.text },
    selection: selection && {
      apiTitle: selection.apiTitle,
      operationKeys: selection.operationKeys,
      baseUrl: selection.baseUrl,
    },
  } satisfies AllProperties<BuilderForm>;
}

/** Tolerates a corrupt draft, which must still be listed. */
export function getStoredSiteName(stored: StoredForm): string | undefined {
  const entries = stored?.source?.entries;
  const name = Array.isArray(entries) ? entries.findLast((entry) => entry?.[0] === "name")?.[1] : undefined;
  return typeof name === "string" ? name : undefined;
}
