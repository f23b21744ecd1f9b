// Each model describes one browser's WebMCP support. Code is evaluated once per model, so a feature test or a fallback
// is recognized in any syntactic form.
import type { EntryPointOwner } from "../../page/description.ts";
import { getEntryPoints, getMethodNames, getRemovedMethodNames } from "../../webmcp/selectors.ts";

export interface BrowserModel {
  entryPoints: EntryPointOwner[];
  /** Matches the methods of `modelContext`. */
  methodPattern: RegExp;
  hasToolManager?: boolean;
}

/** Matches each of `names`, and the listener methods of `EventTarget`. */
const createMethodPattern = (names: string[]) => new RegExp(`^(${names.join("|")}|(add|remove)EventListener)$`);

const CURRENT_METHODS = createMethodPattern(getMethodNames("chromium"));
const LEGACY_ENTRY_POINTS: EntryPointOwner[] = [...getEntryPoints("firefox"), "window"];
const ALL_ENTRY_POINTS: EntryPointOwner[] = [...getEntryPoints("chromium"), ...LEGACY_ENTRY_POINTS];

export const BROWSER_MODELS = {
  /** A browser without WebMCP. */
  unsupported: { entryPoints: [], methodPattern: /^$/ },
  /** Current Chromium. */
  current: { entryPoints: getEntryPoints("chromium"), methodPattern: CURRENT_METHODS },
  /** The earlier API: `navigator.modelContext` or `window.modelContext`, with the methods that were removed since. */
  legacy: {
    entryPoints: LEGACY_ENTRY_POINTS,
    methodPattern: createMethodPattern(["registerTool", ...getRemovedMethodNames()]),
  },
  /** The current methods on every entry point. Predicts how legacy code behaves once its entry point is fixed. */
  allEntryPoints: { entryPoints: ALL_ENTRY_POINTS, methodPattern: CURRENT_METHODS },
  /** A browser that implements only the current draft. */
  draft: { entryPoints: [], methodPattern: /^$/, hasToolManager: true },
  /** A browser that has added the draft's API and still has Chromium's. */
  bothApis: { entryPoints: getEntryPoints("chromium"), methodPattern: CURRENT_METHODS, hasToolManager: true },
  /** Passes every feature test for `modelContext`. */
  permissive: { entryPoints: ALL_ENTRY_POINTS, methodPattern: /./ },
} satisfies Record<string, BrowserModel>;
