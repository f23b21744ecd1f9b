// Name lists derived from the table of shipped members. Each is a function, so a bundle includes only those it calls.
import { FORM_ATTRIBUTES, REMOVED_MEMBERS, type Runtime, SHIPPED_MEMBERS } from "./shipped.ts";

/** Returns the members of an interface or dictionary. With `runtime`, only those that it implements. */
export function getMemberNames(interfaceName: keyof typeof SHIPPED_MEMBERS, runtime?: Runtime): string[] {
  const members: Record<string, readonly Runtime[]> = SHIPPED_MEMBERS[interfaceName];
  return Object.keys(members).filter((name) => !runtime || members[name]?.includes(runtime));
}

const isEventHandler = (name: string) => name.startsWith("on");

/** Returns the methods of `ModelContext` that `runtime` implements, without the inherited ones. */
export const getMethodNames = (runtime: Runtime): string[] =>
  getMemberNames("ModelContext", runtime).filter((name) => !isEventHandler(name));

export const getEventNames = (): string[] =>
  getMemberNames("ModelContext")
    .filter(isEventHandler)
    .map((name) => name.slice("on".length));

/** Returns the global objects that have a `modelContext` property in `runtime`. */
export const getEntryPoints = (runtime: Runtime): ("document" | "navigator")[] =>
  (["document", "navigator"] as const).filter((name) =>
    getMemberNames(name === "document" ? "Document" : "Navigator", runtime).includes("modelContext"),
  );

export const getRemovedMemberNames = (): string[] => Object.keys(REMOVED_MEMBERS);

/** Returns the removed members that were methods of `ModelContext`. */
export const getRemovedMethodNames = (): string[] =>
  getMemberNames("ModelContext").filter((name) => Object.hasOwn(REMOVED_MEMBERS, name));

export const getFormAttributeNames = (): string[] => Object.keys(FORM_ATTRIBUTES);
