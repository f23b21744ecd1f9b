import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import type { DefineRule } from "../../../diagnostics/rule.ts";
import { type JsonKey, toPointer } from "../../../json/pointer.ts";
import type { JsonObject } from "../../../json/value.ts";
import type {
  ApiUse,
  DocumentContext,
  FormControl,
  PageDescription,
  PageForm,
  ScriptTool,
} from "../../../page/description.ts";
import { getToolFieldLocation } from "../../../page/tools.ts";
import type { TextEdit } from "../../../text/edits.ts";
import type { SourceLocation } from "../../../text/range.ts";
import type { AttributeMisspelling, CorrectedAttributes } from "./attribute-spelling.ts";

/** The events of `traversePage`, in the order in which they first occur. */
export interface PageEvents {
  /** Once, before any other event, for a rule that depends on the rest of the page. */
  page: PageDescription;
  /** Each document of a live page. */
  context: { context: DocumentContext; location: SourceLocation };
  use: ApiUse;
  /** Each registration from script, whatever its argument. */
  tool: ScriptTool;
  /** Follows `tool` if the argument is an object that `modelContext` receives. */
  toolObject: { tool: ScriptTool; fields: JsonObject };
  /** The same for `toolManager`. `properties` is the tool's `naturalLanguageProperties`, if that is an object. */
  draftToolObject: { tool: ScriptTool; fields: JsonObject; properties: JsonObject | undefined };
  /** After the other events of each script tool, and of each form whether or not it has tool attributes. */
  registration: ScriptTool | PageForm;
  /** An element other than `form` that has a tool name or description. */
  nonFormElement: PageForm;
  /** Each misspelled tool attribute of a `form` or a `control`, before that event. */
  misspelledAttribute: AttributeMisspelling & { form: PageForm };
  /** A `form` that has a tool name or description. */
  form: { form: PageForm; attributes: CorrectedAttributes };
  /** Each parameter of that form whose attribute names are all known. `sameNameControls` includes `control`. */
  control: { control: FormControl; attributes: CorrectedAttributes; sameNameControls: FormControl[] };
}

export interface PageLocation extends SourceLocation {
  /** A JSON pointer into the tool, for a diagnostic on one of its fields. */
  pointer?: string;
}

/** Its fix is a list of edits to the file of its location. */
export type PageDiagnostic = Diagnostic<PageLocation, TextEdit[]>;

export const definePageRule: DefineRule<PageEvents, PageLocation, TextEdit[]> = (rule) => rule;

/** The `subject` of a diagnostic that applies to every tool and form of the page. */
export const ALL_REGISTRATIONS = Symbol("all registrations");

export const locateToolField = (tool: ScriptTool, path: JsonKey[], { isKey = false } = {}): PageLocation => ({
  ...getToolFieldLocation(tool, path, isKey),
  pointer: toPointer(path),
});
