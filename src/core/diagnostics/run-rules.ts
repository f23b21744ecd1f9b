import type { Diagnostic } from "./diagnostic.ts";
import type { Rule } from "./rule.ts";

/** Passes an event to each rule that listens for it, in the order of the rules. */
export type Emit<Events> = <Name extends keyof Events>(name: Name, payload: Events[Name]) => void;

/** Runs `rules` on one traversal, and returns their diagnostics in the order reported, without superseded ones. */
export function runRules<Events, Location, Fix>(
  rules: readonly Rule<Events, Location, Fix>[],
  traverse: (emit: Emit<Events>) => void,
): Diagnostic<Location, Fix>[] {
  const diagnostics: Diagnostic<Location, Fix>[] = [];
  const listenersByEvent = new Map<keyof Events, ((payload: never) => void)[]>();
  for (const rule of rules) {
    // Every diagnostic gets the same properties, which is several times faster than a spread of varying ones.
    const visitor = rule.create(
      ({ messageId, args, location, fix, groupKey, subject, see }: Omit<Diagnostic<Location, Fix>, "rule">) => {
        diagnostics.push({ rule, messageId, args, location, fix, groupKey, subject, see });
      },
    );
    for (const name in visitor) {
      const listeners = listenersByEvent.get(name);
      if (listeners) listeners.push(visitor[name] as never);
      else listenersByEvent.set(name, [visitor[name] as never]);
    }
  }
  traverse((name, payload) => {
    const listeners = listenersByEvent.get(name);
    if (listeners) for (const listener of listeners) listener(payload as never);
  });
  return removeSuperseded(diagnostics);
}

/** Applies each rule's `supersededBy`. A rule that did not run therefore hides nothing. */
export function removeSuperseded<Item extends Diagnostic<unknown, unknown>>(diagnostics: Item[]): Item[] {
  const getSubject = ({ subject, location }: Item) => subject ?? location;
  const subjectsByRule = new Map<string, Set<unknown>>();
  for (const { supersededBy = [] } of new Set(diagnostics.map(({ rule }) => rule))) {
    for (const id of supersededBy) subjectsByRule.set(id, new Set());
  }
  if (subjectsByRule.size === 0) return diagnostics;
  for (const diagnostic of diagnostics) subjectsByRule.get(diagnostic.rule.id)?.add(getSubject(diagnostic));
  return diagnostics.filter(
    (diagnostic) => !diagnostic.rule.supersededBy?.some((id) => subjectsByRule.get(id)?.has(getSubject(diagnostic))),
  );
}
