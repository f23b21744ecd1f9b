// How an entry is written: in prose, in a search query, and as a fragment of the draft's URL.
import { DRAFT_URL } from "./draft.ts";
import type { ApiEntry } from "./model.ts";

/** The expressions through which script reaches an interface's members. */
const INSTANCE_NAMES: Record<string, string[]> = {
  Window: ["window"],
  Document: ["document"],
  Navigator: ["navigator"],
  ToolManager: ["toolManager", "window.toolManager"],
  ModelContext: ["document.modelContext", "modelContext"],
  Tool: ["tool"],
  RegisteredTool: ["tool"],
  SubmitEvent: ["event"],
};

const listInstanceNames = ({ api, owner }: ApiEntry) =>
  api === "navigator" && owner === "ModelContext" ? ["navigator.modelContext"] : (INSTANCE_NAMES[owner] ?? []);

export const isDefinition = ({ id, owner }: ApiEntry): boolean => id === owner;

/** The event that a handler attribute such as `onchange` receives. */
const getEventType = ({ type, name }: ApiEntry) => (type === "EventHandler" ? name.slice("on".length) : undefined);

/** As a heading shows it: `registerTool()`, `"none"`, `signal`. */
export function getShortName(entry: ApiEntry): string {
  const { kind, name, owner } = entry;
  if (kind === "constructor") return `new ${owner}()`;
  if (kind === "group") return owner === "HTML" ? "<form>" : name;
  if (kind === "enum-value") return `"${name}"`;
  return kind === "operation" ? `${name}()` : (getEventType(entry)?.concat(" event") ?? name);
}

/** Unambiguous among the APIs: `document.modelContext.registerTool()`, `ToolManagerTool.signal`. */
export function getQualifiedName(entry: ApiEntry): string {
  const { kind, owner, signature } = entry;
  if (isDefinition(entry) || kind === "constructor" || !(signature || kind === "property")) return getShortName(entry);
  if (getEventType(entry)) return getShortName(entry);
  const [instance = owner] = kind === "field" ? [] : listInstanceNames(entry);
  return `${instance}.${getShortName(entry)}`;
}

/** Every spelling of the entry, without parentheses or quotes. */
export function listNames(entry: ApiEntry): string[] {
  const { kind, name, id } = entry;
  if (kind === "group") return [];
  if (kind === "constructor") return [id];
  // Prose names this policy as it is written in a header, since `tools` alone has several meanings.
  if (!entry.signature && kind !== "property") return name === "tools" ? ["tools=()"] : [name];
  const names = [name, id, ...listInstanceNames(entry).map((instance) => `${instance}.${name}`), getEventType(entry)];
  return [...new Set(names.filter((spelling) => spelling !== undefined))];
}

const FRAGMENT_PREFIXES = new Map([
  ["interface", ""],
  ["dictionary", "dictdef-"],
  ["enum", "enumdef-"],
  ["callback", "callbackdef-"],
  ["policy", "permissiondef-"],
]);

/** The entry's own fragment in the published draft, by the naming scheme of Bikeshed, which builds it. */
export function getDraftUrl({ kind, owner, name }: ApiEntry): string {
  const prefix = FRAGMENT_PREFIXES.get(kind) ?? `dom-${owner}-`;
  return `${DRAFT_URL}#${(prefix + (kind === "constructor" ? owner : name)).toLowerCase()}`;
}
