import { parseIdl } from "./idl.ts";

export interface IdlDifference {
  id: string;
  /** The signature in the old IDL. Absent for an added member. */
  before?: string | undefined;
  /** The signature in the new IDL. Absent for a removed member. */
  after?: string | undefined;
}

/** Overloads and partial definitions share an id, so their signatures are joined. */
function getSignaturesById(idl: string): Map<string, string> {
  const signatures = new Map<string, string>();
  for (const { id, signature } of parseIdl(idl)) {
    signatures.set(id, signatures.has(id) ? `${signatures.get(id)} ${signature}` : signature);
  }
  return signatures;
}

/** The definitions and members that were added, removed or changed. Comments, layout and order do not count. */
export function diffIdl(oldIdl: string, newIdl: string): IdlDifference[] {
  const before = getSignaturesById(oldIdl);
  const after = getSignaturesById(newIdl);
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((id) => ({ id, before: before.get(id), after: after.get(id) }))
    .filter((difference) => difference.before !== difference.after);
}
