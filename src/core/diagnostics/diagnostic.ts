import type { Severity } from "./finding.ts";

export const TOPICS = [
  "File",
  "Other formats",
  "Manifest",
  "Tools",
  "Input schemas",
  "Security",
  "Discovery",
  "In-page scripts",
  "In-page forms",
  "Live pages",
] as const;

/** By message id: a fixed text, or a function of typed arguments. */
export type Messages = Record<string, string | ((args: never) => string)>;

/** A rule's title, explanation and examples are in `content/rules/<id>/`. */
export interface RuleMeta<RuleMessages extends Messages = Messages> {
  /** In kebab case. It is part of a URL and of `--json`, so it never changes. */
  id: string;
  severity: Severity;
  /** The rule's source: the convention, the current or the former draft, Chromium's behavior, or this site's guidance. */
  sourceLabel: "convention" | "draft" | "former-draft" | "chromium" | "guidance";
  topic: (typeof TOPICS)[number];
  /** A diagnostic of this rule is dropped if one of these rules reports the same subject. */
  supersededBy?: readonly string[];
  messages: RuleMessages;
}

/** One report of one rule. Each group of rules has its own `Location`, and its own way to describe a `Fix`. */
export interface Diagnostic<Location, Fix = never> {
  rule: RuleMeta;
  /** A key of `rule.messages`. */
  messageId: string;
  args?: unknown;
  location: Location;
  /** Only for a change that is certain, and that neither invents nor drops data. */
  fix?: Fix | undefined;
  /** Diagnostics of one rule with the same key become one finding. Defaults to the message. */
  groupKey?: string | undefined;
  /** What the diagnostic is about, for `supersededBy`. Compared by identity. Defaults to `location`. */
  subject?: unknown;
  /** A page to read besides the rule's own, as a path from the site's root. */
  see?: string | undefined;
}

/** Returns plain text, with names in `backticks`. */
export function formatMessage({ rule, messageId, args }: Diagnostic<unknown, unknown>): string {
  const message = rule.messages[messageId];
  return typeof message === "function" ? message(args as never) : (message as string);
}
