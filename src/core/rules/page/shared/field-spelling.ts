import { createSpellChecker, normalizeIdentifier } from "../../../text/spelling.ts";
import { getMemberNames } from "../../../webmcp/selectors.ts";

export const TOOL_MEMBER_NAMES = getMemberNames("ModelContextTool");
export const ANNOTATION_NAMES = getMemberNames("ToolAnnotations");
export const REQUIRED_TOOL_MEMBER_NAMES = ["name", "description", "execute"] as const;

/** The keys are the normalized names that other tool formats use for a field or an annotation. */
const NAME_BY_ALIAS = new Map(
  Object.entries({
    name: "id toolname",
    description: "desc summary tooldescription",
    execute: "handler callback run fn func function invoke call exec action",
    inputSchema: "parameters params schema input inputs arguments args jsonschema",
    annotations: "hints",
    readOnlyHint: "readonly",
    untrustedContentHint: "untrusted untrustedcontent untrustedhint",
    consequentialHint: "consequential destructive destructivehint",
  }).flatMap(([name, aliases]) => aliases.split(" ").map((alias) => [alias, name])),
);
const suggestSpelling = createSpellChecker([...TOOL_MEMBER_NAMES, ...ANNOTATION_NAMES]);

/** Returns the tool field or the annotation for which `key` is an alias or a misspelling. */
export const suggestToolMemberName = (key: string): string | undefined =>
  NAME_BY_ALIAS.get(normalizeIdentifier(key)) ?? suggestSpelling(key);
