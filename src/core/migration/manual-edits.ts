// What the migration leaves unchanged, and the edit that it asks for in each case.
import type { SourceLocation } from "../text/range.ts";

export interface ManualEdit extends SourceLocation {
  message: string;
}

export const MANUAL_EDIT_MESSAGES = {
  shim: "This code installs its own `modelContext`, which hides `toolManager`. Remove it, or run it only where `window.toolManager` is missing.",
  legacyShim:
    "This code installs its own `modelContext`, so the scripts that may depend on it were not migrated. Remove it, then migrate again.",
  dependsOnShim:
    "Not migrated, because this may read a shim that the project installs. Remove the shim, then migrate again.",
  patch: "Not migrated, because this script modifies the API object. Remove the modification, then migrate again.",
  dependsOnSkipped:
    "Not migrated, because this may guard a script that was not migrated. Make the edit that is listed for that script, then migrate again.",
  library:
    "This library registers tools or provides the API itself. Update it to a version that supports `toolManager`, or remove it.",
  unsupported:
    "Not migrated. Read the entry point as `document.modelContext` in a statement of its own, then migrate again.",
  unknownOwner:
    "Not migrated, because this object is not known to be this window's `document` or `navigator`. If it is, name it directly, then migrate again.",
  markup: "Code in markup is not migrated. Move it into a function in a script, then migrate again.",
  string: "Code in a string is not migrated. If it runs, move it into a script, then migrate again.",
  serialized:
    "Not migrated, because this file injects functions into another page, where they cannot call an added function. Add `window.toolManager` by hand.",
  unparsed: "This script could not be parsed, so it was not migrated. Fix its syntax, then migrate again.",
  partlyPortable:
    "Not migrated, because this script already uses `toolManager`. Register on one entry point, with a descriptor that also has `naturalLanguageProperties`.",
  escape:
    "The API object is passed to code that was not found. That code now receives an adapter: migrate it in the same run, so that the adapter has the members that it uses.",
  testing:
    "`modelContextTesting` has no counterpart. Use `getTools()` and `executeTool()`, or a `ToolSource` under `toolManager`.",
  interaction: "`requestUserInteraction()` was removed. Ask for confirmation in `execute`, with the page's own dialog.",
  agent: "`window.agent` is not migrated. Replace it with `document.modelContext`, then migrate again.",
};

const LIST_MESSAGE = "Under `toolManager`, read `tools` from a `new ToolSource(window)` after its `change` event.";
const CALL_MESSAGE = "Under `toolManager`, call `execute()` on a tool from a `ToolSource`.";
const EVENT_MESSAGE =
  "Under `toolManager`, listen for `change` on a `ToolSource`. The other events have no counterpart.";

/** The members of the older forms that `toolManager` lacks. */
export const CONSUMER_MEMBER_MESSAGES = new Map([
  ["getTools", LIST_MESSAGE],
  ["listTools", LIST_MESSAGE],
  ["executeTool", CALL_MESSAGE],
  ["invokeTool", CALL_MESSAGE],
  ["callTool", CALL_MESSAGE],
  ["addEventListener", EVENT_MESSAGE],
  ["removeEventListener", EVENT_MESSAGE],
  ["ontoolchange", EVENT_MESSAGE],
]);

export const describeUnportableMember = (name: string): string =>
  `\`${name}\` is not a member of \`toolManager\`. ${CONSUMER_MEMBER_MESSAGES.get(name) ?? "Remove this use, or test for the member first."}`;
