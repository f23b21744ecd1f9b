// Text searches that decide, before parsing, whether `toolManager` can be the draft's. Drawing and LLM applications often
// have an unrelated object of that name, with its own `registerTool`.
import { DRAFT_MEMBERS } from "../webmcp/draft-members.ts";
import type { Project } from "./evaluator/name-resolver.ts";
import type { SourceFile } from "./source-text.ts";

/** The `)` ends a TypeScript cast of the global object. */
const GLOBAL_MEMBER = String.raw`(?:\b(?:window|globalThis|self)|\))[?!]?\s*\.toolManager\b`;
const GLOBAL_READ = new RegExp(String.raw`${GLOBAL_MEMBER}|["']toolManager["'](?:\]| in )|\btoolManager\s*\}\s*=`);
const APPLICATION_USE = new RegExp(
  [
    String.raw`${GLOBAL_MEMBER}\s*(?:\|\||\?\?)?=(?!=)`,
    String.raw`${GLOBAL_MEMBER}[?!]?\.(?!(?:${DRAFT_MEMBERS.ToolManager.join("|")}|unregisterTool)\b)`,
    String.raw`\bvar toolManager\s*=\s*(?:new\b|\{)`,
  ].join("|"),
);

const mentionsToolManager = ({ text }: SourceFile): boolean => text.includes("toolManager");

export const mentionsDraftDescriptor = ({ text }: SourceFile): boolean => text.includes("naturalLanguageProperties");

/** Whether `file` defines a global `toolManager`, or uses a member that the draft's does not have. */
const hasApplicationUse = (file: SourceFile) => mentionsToolManager(file) && APPLICATION_USE.test(file.text);
const applicationUseCache = new WeakMap<SourceFile[], boolean>();

/** A global needs no import, so any of `allFiles` may define the one that `files` use. */
export function classifyToolManager(files: SourceFile[], allFiles: SourceFile[]): Project["toolManager"] {
  if (!files.some(mentionsToolManager)) return undefined;
  const isAmbiguous = applicationUseCache.get(allFiles) ?? allFiles.some(hasApplicationUse);
  applicationUseCache.set(allFiles, isAmbiguous);
  if (!isAmbiguous) return "draft";
  return files.some(mentionsDraftDescriptor) ? "ambiguous" : undefined;
}

export const mayReadToolManager = (file: SourceFile): boolean =>
  mentionsToolManager(file) && GLOBAL_READ.test(file.text) && !APPLICATION_USE.test(file.text);
