import { APIS, type ApiId } from "../apis.ts";
import type { HiddenTool } from "../sandbox/protocol.ts";

const MAX_NAME_COUNT = 5;
const COMMENT_PATTERN = /(?<=^|\s)(\/\/.*|\/\*[\s\S]*?(\*\/|$))|<!--[\s\S]*?(-->|$)/g;
const NAVIGATOR_ACCESS_PATTERN = /\bnavigator\W{1,3}modelContext\b|\bmodelContext\W{1,3}in navigator\b/g;

export interface ToolVisibility {
  api: ApiId;
  /** The result of `findEntryPoints` for the page's source. */
  entryPoints: string[];
  listedNames: string[];
  hiddenTools: HiddenTool[];
  /** The tools that the same source had under another API. */
  previousNames: string[];
}

/** Returns the entry points that `source` names. A getter cannot detect them, since `in` would then find it. */
export function findEntryPoints(source: string): string[] {
  const code = source.replace(COMMENT_PATTERN, "");
  const codeWithoutNavigator = code.replace(NAVIGATOR_ACCESS_PATTERN, "");
  return [
    /\.\s*modelContext\b|["'{]\s*modelContext\b/.test(codeWithoutNavigator) ? ["document.modelContext"] : [],
    /\btoolManager\b/.test(code) ? ["window.toolManager"] : [],
    code === codeWithoutNavigator ? [] : ["navigator.modelContext"],
  ].flat();
}

function formatNames(names: string[]): string {
  const omittedCount = names.length - MAX_NAME_COUNT;
  return names.slice(0, MAX_NAME_COUNT).join(", ") + (omittedCount > 0 ? ` and ${omittedCount} more` : "");
}

/** Returns one message for each reason that an agent sees fewer tools than the page defines. */
export function explainMissingTools({ api, entryPoints, listedNames, hiddenTools, previousNames }: ToolVisibility) {
  const { phrase, entryPoint } = APIS[api];
  const causes: Record<HiddenTool["reason"], string> = {
    "flat-descriptor":
      "The descriptor is flat: the draft ignores a top-level description and inputSchema, and shows agents only tools with naturalLanguageProperties.",
    "script-only": "Without naturalLanguageProperties, only scripts can call a tool.",
    form: `Forms are not tools under ${phrase}. Register a tool from a script.`,
  };
  const messages = Object.entries(causes).flatMap(([reason, cause]) => {
    const names = hiddenTools.filter((tool) => tool.reason === reason).map(({ name }) => name);
    return names.length > 0 ? [`An agent does not see ${formatNames(names)}. ${cause}`] : [];
  });

  const knownNames = new Set([...listedNames, ...hiddenTools.map(({ name }) => name)]);
  const missingNames = previousNames.filter((name) => !knownNames.has(name));
  const subject = missingNames.length > 0 ? `An agent does not see ${formatNames(missingNames)}. ` : "";
  const available = `Under ${phrase}, the page has only ${entryPoint}${api === "minimal" ? ".registerTool" : ""}.`;
  if (entryPoints.length > 0 && !entryPoints.includes(entryPoint)) {
    messages.push(`${subject}The code reads only ${entryPoints.join(" and ")}. ${available}`);
  } else if (subject) {
    messages.push(`${subject}The code registered that under another API, but has not here. ${available}`);
  }
  return messages;
}
