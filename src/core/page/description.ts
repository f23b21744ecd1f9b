// The page model that static analysis and the live browser produce, and that the in-page rules check. It is plain JSON,
// so that a page or a worker can send it.

import type { TextEdit } from "../text/edits.ts";
import type { SourceLocation } from "../text/range.ts";
import { getRemovedMemberNames } from "../webmcp/selectors.ts";

/** A placeholder for a value that analysis cannot determine. As a key, it marks an object that may have more keys. */
export const UNKNOWN = "\0unknown";
/** A placeholder for a function. */
export const FUNCTION = "\0function";

/** The attribute name that records a boolean `toolautosubmit` in JSX, which React does not render. */
export const DROPPED_AUTOSUBMIT = "toolautosubmit={true}";
/** Method names that appear in real pages, but that no browser has implemented. */
export const NONEXISTENT_METHOD_NAMES = ["addTool", "registerTools", "setTools"];

interface ToolRegistration {
  location: SourceLocation;
  /**
   * The path of nested scopes in which the tool is registered, outermost first. Two tools coexist if one's path is a
   * prefix of the other's. A live frame is one segment. Absent if the tool was, or may have been, unregistered.
   */
  scope?: string[] | undefined;
}

/** `modelContext` is the API that browsers ship, and `toolManager` that of the current draft. */
export type ToolApi = "modelContext" | "toolManager";

/** One attempt to register a tool from script. */
export interface ScriptTool extends ToolRegistration {
  /** The tool argument, including unrecognized fields, with `FUNCTION` and `UNKNOWN` as placeholders. */
  value: unknown;
  /** The API that receives the tool: `both` if that depends on the browser. Defaults to `modelContext`. */
  api?: ToolApi | "both" | undefined;
  /** The members that the second argument is known to have. */
  optionNames?: string[];
  /** The `exposedTo` option, if passed. */
  exposedTo?: unknown;
  /** The locations of values and keys, by JSON pointer into `value`. Read them with `getToolFieldLocation`. */
  valueLocations?: Record<string, SourceLocation>;
  keyLocations?: Record<string, SourceLocation>;
  /** The error with which the browser rejected the registration, whether or not the page caught it. */
  rejection?: { name: string; message: string };
  /** Registered on a page-defined `modelContext` shim instead of the browser's. */
  isOnShim?: boolean;
  /** Passed to `provideContext` instead of `registerTool`. */
  isFromProvideContext?: boolean;
}

export interface PageElement {
  location: SourceLocation;
  /** In lower case, as are the names of the attributes. */
  tag: string;
  attributes: Record<string, string>;
  /** The location of each attribute's name. */
  attributeLocations?: Record<string, SourceLocation>;
}

/** An `input`, `select`, `textarea` or `button`. */
export interface FormControl extends PageElement {
  /** The text of its labels, or of a button itself; empty for none. */
  label: string;
  /** The `toolparamdescription` of the `fieldset` around it. */
  groupDescription?: string | undefined;
  /** The control is visually hidden, like a spam trap, while its form is visible. */
  isVisuallyHidden: boolean;
  /** The control is rendered conditionally, so it may not coexist with the other controls. */
  isConditional?: boolean;
}

/** May be any form: the rules skip one that has no tool attributes. */
export interface PageForm extends PageElement, ToolRegistration {
  controls: FormControl[];
  /** The form contains components or template code, which may add controls. */
  isPartial?: boolean;
  /** The live browser lists no tool for this form. */
  isUnlisted?: boolean;
  /** Its diagnostics are not fixable, since no fix for them passed verification. */
  isFixBlocked?: boolean;
}

/** Chrome has `modelContext` on `document`, and Firefox on `navigator`. Only early articles had it on `window`. */
export type EntryPointOwner = "document" | "navigator" | "window";

export type ApiUse = { location: SourceLocation; fix?: TextEdit[] | undefined } & (
  | {
      /** A read of `modelContext`, or a test for it. */
      kind: "entry-point";
      target: EntryPointOwner;
      /** A registration depends on this entry point, even if the file also reads another. */
      isRequired?: boolean;
    }
  | {
      /** A use of a removed member, or of the `unregister` method that some libraries add to the result of `registerTool`. */
      kind: "removed-member";
      name: string;
      /** The use may be only a feature test, which is correct if the code also uses the replacement. */
      isFeatureTest: boolean;
    }
  | {
      /** A listener for an event whose name starts with `tool`. */
      kind: "listener";
      event: string;
      /** `unknown` is any other receiver, such as a wrapper of the API. */
      target: "window" | "document" | "modelContext" | "unknown";
    }
  /** An own-property test for `modelContext` on `document` that prevents a registration. */
  | { kind: "own-property-test" }
  /** A registration that was given a `signal`. */
  | { kind: "signal" }
  /** The first registration of code that supports only one API. */
  | { kind: "single-api"; api: ToolApi }
  /** A call on `toolManager` whose tool is also registered on `modelContext`, in a browser that has both. */
  | { kind: "double-registration" }
  /** A call on `toolManager` of a method that it does not have. */
  | { kind: "missing-draft-method"; name: string }
  /** A use that throws in a browser without the API. */
  | { kind: "unguarded" }
  /** A form tool's handler that prevents the submission, and calls `respondWith` too late or never. */
  | { kind: "missing-response"; isLate: boolean }
  | { kind: "syntax-error"; message: string }
);

/** The properties of a loaded document that source text does not show. */
export interface DocumentContext {
  url: string;
  isSecure: boolean;
  /** The response's headers, by their names in lower case. */
  headers: Record<string, string>;
  /** The APIs that the browser provides to this document. */
  apis?: ToolApi[];
  /** How many tools the browser lists, frames included. Set only for the top-level document. */
  toolCount?: number;
}

/** Code or markup that could not be analyzed. */
export interface UnanalyzedLocation {
  location: SourceLocation;
  /** Plain text, with names in `backticks`. */
  message: string;
}

export interface PageDescription {
  tools: ScriptTool[];
  forms: PageForm[];
  uses: ApiUse[];
  /** One for each document that was loaded, and none for source text. */
  contexts: DocumentContext[];
  unanalyzed: UnanalyzedLocation[];
}

export const REMOVED_MEMBER_NAMES = /* @__PURE__ */ getRemovedMemberNames();

export const containsUnknown = (value: unknown): boolean =>
  value === UNKNOWN || (typeof value === "object" && value !== null && Object.values(value).some(containsUnknown));
