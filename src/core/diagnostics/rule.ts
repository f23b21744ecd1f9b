import type { Diagnostic, Messages, RuleMeta } from "./diagnostic.ts";

type MessageReference<RuleMessages extends Messages> = {
  [Id in keyof RuleMessages & string]: RuleMessages[Id] extends (args: infer Args) => string
    ? { messageId: Id; args: Args }
    : { messageId: Id };
}[keyof RuleMessages & string];

export type ReportDiagnostic<RuleMessages extends Messages, Location, Fix> = (
  diagnostic: MessageReference<RuleMessages> & Omit<Diagnostic<Location, Fix>, "rule" | "messageId" | "args">,
) => void;

/** `Events` maps the name of each event of a traversal to its payload. */
export type Visitor<Events> = { [Name in keyof Events]?: (payload: Events[Name]) => void };

export interface Rule<Events, Location, Fix = never, RuleMessages extends Messages = Messages>
  extends RuleMeta<RuleMessages> {
  /** Called once for each run, so a rule can keep state in the closure. */
  create(report: ReportDiagnostic<RuleMessages, Location, Fix>): Visitor<Events>;
}

/** The type of a group's `defineRule`: an identity function that checks each report against the rule's messages. */
export type DefineRule<Events, Location, Fix = never> = <const RuleMessages extends Messages>(
  rule: Rule<Events, Location, Fix, RuleMessages>,
) => Rule<Events, Location, Fix>;
