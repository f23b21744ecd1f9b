import { type JsonKey, toPointer } from "../json/pointer.ts";
import { isObject } from "../json/value.ts";
import type { SourceLocation } from "../text/range.ts";
import { type PageDescription, type PageForm, type ScriptTool, type ToolApi, UNKNOWN } from "./description.ts";
import { getAttributeLocation } from "./elements.ts";

/** Returns the location of the value at `path`, or of its key. Falls back to the nearest ancestor that has one. */
export function getToolFieldLocation(tool: ScriptTool, path: JsonKey[], isKey = false): SourceLocation {
  let location = isKey ? tool.keyLocations?.[toPointer(path)] : undefined;
  for (let length = path.length; !location && length >= 0; length--) {
    location = tool.valueLocations?.[toPointer(path.slice(0, length))];
  }
  return location ?? tool.location;
}

export const isRegisteredOn = ({ api = "modelContext" }: ScriptTool, expectedApi: ToolApi): boolean =>
  api === expectedApi || api === "both";

/** Lists the forms, then the script tools, whose names are known. `location` is that of the name. */
export function listNamedRegistrations({ tools, forms }: PageDescription) {
  const isKnownName = (name: unknown): name is string => typeof name === "string" && name !== UNKNOWN;
  const entries: { registration: ScriptTool | PageForm; name: string; location: SourceLocation }[] = [];
  for (const form of forms) {
    const name = form.attributes.toolname;
    if (isKnownName(name)) entries.push({ registration: form, name, location: getAttributeLocation(form, "toolname") });
  }
  for (const tool of tools) {
    const name = isObject(tool.value) && tool.value.name;
    if (isKnownName(name)) entries.push({ registration: tool, name, location: getToolFieldLocation(tool, ["name"]) });
  }
  return entries;
}
