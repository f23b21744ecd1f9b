// Enumerates the tools of a registration call, by evaluating it once per wrapper call site and per loop item.
import type * as t from "@babel/types";
import type { ScriptTool } from "../../page/description.ts";
import { BROWSER_MODELS } from "../evaluator/browser-models.ts";
import { Evaluator } from "../evaluator/evaluator.ts";
import type { FunctionUse } from "../evaluator/function-uses.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import { toJsonWithLocations } from "../evaluator/to-json.ts";
import {
  ABSENT_ITEM,
  type AbstractValue,
  getAlternatives,
  getArrayItems,
  isNullish,
  UNDEFINED_VALUE,
  UNKNOWN_VALUE,
} from "../evaluator/values.ts";
import { getNodeLocation, getScript } from "../script/index-script.ts";
import { isWriteTarget } from "../script/syntax.ts";
import { type ChoiceState, getNodeId, getToolScope } from "./tool-scope.ts";

export interface RegistrationCall {
  call: t.Node;
  args: t.Node[];
  isProvideContext: boolean;
  /** If given, each tool gets the `api` that this expression is certain to evaluate to. */
  receiver?: t.Node;
}

export interface EnumeratedTools {
  tools: ScriptTool[];
  hasSignal: boolean;
}

/** Without `browser`, the tools are those that `modelContext` receives on any of its entry points. */
export function enumerateTools(
  project: Project,
  { call, args, isProvideContext, receiver }: RegistrationCall,
  browser?: "draft" | "bothApis",
): EnumeratedTools {
  const evaluator = new Evaluator(project, BROWSER_MODELS[browser ?? "allEntryPoints"]);
  const conditionEvaluator = new Evaluator(project, BROWSER_MODELS[browser ?? "current"]);
  const stepsPerIteration = evaluator.remainingSteps;
  const choices = new Map<t.Node, ChoiceState>();
  evaluator.chooseOption = <Option>(choicePoint: t.Node, listOptions: () => Option[]) => {
    const choice = choices.get(choicePoint) ?? { options: listOptions() as ChoiceState["options"], index: 0 };
    choices.set(choicePoint, choice);
    return choice.options[choice.index] as Option | undefined;
  };
  // Conditions are evaluated with the same choices, and add no choice points.
  conditionEvaluator.chooseOption = <Option>(choicePoint: t.Node) => {
    const choice = choices.get(choicePoint);
    return choice?.options[choice.index] as Option | undefined;
  };

  const tools = new Map<string, ScriptTool>();
  let hasSignal = false;
  let iteration = 0;
  do {
    iteration++;
    evaluator.remainingSteps = conditionEvaluator.remainingSteps = stepsPerIteration;
    const [firstArgument, secondArgument] = args.map((arg) =>
      arg.type === "SpreadElement" ? UNKNOWN_VALUE : evaluator.evaluate(arg),
    );
    const options = secondArgument ?? (args[0]?.type === "SpreadElement" ? UNKNOWN_VALUE : UNDEFINED_VALUE);
    const mayAbort = !isNullish(evaluator.evaluateMember(options, "signal"));
    hasSignal ||= mayAbort;
    const exposedTo = toJsonWithLocations(evaluator, evaluator.evaluateMember(options, "exposedTo")).value;
    const optionNames = [...(options.kind === "object" ? options.properties : [])].flatMap(([name, { getValue }]) =>
      isNullish(getValue()) ? [] : name,
    );
    const receiverValue = receiver && evaluator.evaluate(receiver);
    const api = receiverValue?.kind === "api" && (receiverValue.isToolManager ? "toolManager" : "modelContext");
    const definition = firstArgument ?? UNDEFINED_VALUE;
    const definitions = !isProvideContext
      ? [definition]
      : getArrayItems(definition.kind === "array" ? definition : evaluator.evaluateMember(definition, "tools"));
    for (const item of definitions) {
      for (const alternative of getAlternatives(item)) {
        // Assume that the code skips a nullish tool if that is only one of several possible values.
        if (alternative === ABSENT_ITEM || (isNullish(alternative) && (alternative !== item || choices.size > 0)))
          continue;
        const json = toJsonWithLocations(evaluator, widenIncompleteTool(alternative, call));
        const location = json.valueLocations[""] ?? getNodeLocation(call);
        // Each `provideContext` call replaced all earlier tools, so each gets a unique scope.
        const scope =
          alternative !== item
            ? undefined
            : isProvideContext
              ? [`${getNodeId(call)} ${iteration}`]
              : getToolScope(conditionEvaluator, call, choices, { mayAbort });
        const callers = [...choices.values()].map(
          ({ options, index }) => (options[index] as FunctionUse | undefined)?.node?.start,
        );
        const key = JSON.stringify([
          json.valueLocations["/name"] ?? location,
          (json.value as { name?: unknown })?.name,
          callers,
          api,
        ]);
        tools.set(key, {
          location,
          ...json,
          scope,
          isFromProvideContext: isProvideContext,
          ...(api && { api }),
          ...(optionNames.length > 0 && { optionNames }),
          ...(Array.isArray(exposedTo) && { exposedTo }),
        });
      }
    }
  } while (advanceChoices(choices) && project.remainingSteps > 0);
  return { tools: [...tools.values()], hasSignal };
}

/** Marks `tool` as open if a missing field may be assigned through an alias, such as a loop variable. */
function widenIncompleteTool(tool: AbstractValue, call: t.Node): AbstractValue {
  if (tool.kind !== "object") return tool;
  const { members } = getScript(call);
  const mayBeAssigned = (field: string) =>
    !tool.properties.has(field) && (members.has("assign") || members.get(field)?.some(isWriteTarget));
  const metadataField = tool.properties.has("naturalLanguageProperties") ? [] : ["description"];
  const mayGetDraftShape = metadataField.length > 0 && members.get("naturalLanguageProperties")?.some(isWriteTarget);
  return mayGetDraftShape || ["name", "execute", ...metadataField].some(mayBeAssigned)
    ? { ...tool, isOpen: true }
    : tool;
}

/** Advances `choices` to the next combination by backtracking. Returns false when none remains. */
function advanceChoices(choices: Map<t.Node, ChoiceState>): boolean {
  for (const [choicePoint, choice] of [...choices].reverse()) {
    if (++choice.index < choice.options.length) return true;
    choices.delete(choicePoint);
  }
  return false;
}
