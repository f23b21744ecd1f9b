import { isObject, type JsonObject } from "../../json/value.ts";
import { FUNCTION, UNKNOWN } from "../../page/description.ts";
import { quoteValue } from "../../text/quote.ts";
import { createSpellChecker } from "../../text/spelling.ts";
import { DRAFT_HINT_VALUES } from "../../webmcp/draft-members.ts";
import {
  ANNOTATION_NAMES,
  REQUIRED_TOOL_MEMBER_NAMES,
  suggestToolMemberName,
  TOOL_MEMBER_NAMES,
} from "./shared/field-spelling.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { isMemberAbsent, METADATA_KEY } from "./shared/tool-fields.ts";

const suggestDraftHint = createSpellChecker(Object.keys(DRAFT_HINT_VALUES));

/** A tool may have custom keys. Yields only those that are a wrong name for an absent optional member. */
function* findIgnoredKeys(fields: JsonObject) {
  if (UNKNOWN in fields) return;
  const { annotations = {} } = fields;
  for (const object of [fields, annotations].filter(isObject)) {
    const isTopLevel = object === fields;
    for (const [key, value] of Object.entries(object)) {
      if ((isTopLevel ? TOOL_MEMBER_NAMES : ANNOTATION_NAMES).includes(key) || value === false || value === FUNCTION)
        continue;
      const expectedName = suggestToolMemberName(key);
      if (!expectedName || REQUIRED_TOOL_MEMBER_NAMES.some((name) => name === expectedName)) continue;
      const isAnnotation = ANNOTATION_NAMES.includes(expectedName);
      // An annotation whose value is unknown may be `false`, which is the default.
      const isIgnored = isAnnotation
        ? isMemberAbsent(annotations, expectedName) && value !== UNKNOWN
        : isTopLevel && isMemberAbsent(fields, expectedName);
      if (!isIgnored) continue;
      const replacement = isAnnotation && isTopLevel ? `annotations: { ${expectedName}: true }` : expectedName;
      yield { path: isTopLevel ? [key] : ["annotations", key], key, replacement };
    }
  }
}

/** The same for `toolManager`. `hint-ignored` reports boolean hints. */
function* findIgnoredDraftKeys(fields: JsonObject, { annotations }: JsonObject) {
  if ("exposedTo" in fields && isMemberAbsent(fields, "exposedToOrigins"))
    yield { path: ["exposedTo"], key: "exposedTo", replacement: "exposedToOrigins" };
  for (const key of Object.keys(isObject(annotations) ? annotations : {})) {
    const replacement = suggestDraftHint(key) ?? suggestDraftHint(`${key}Hint`);
    if (replacement && replacement !== key && isMemberAbsent(annotations, replacement))
      yield { path: [METADATA_KEY, "annotations", key], key, replacement };
  }
}

export const toolFieldIgnored = definePageRule({
  id: "tool-field-ignored",
  severity: "warning",
  sourceLabel: "chromium",
  topic: "In-page scripts",
  messages: {
    unknownKey: ({ key, replacement }: { key: string; replacement: string }) =>
      `The browser ignores ${quoteValue(key)}, so agents never see it. Write \`${replacement}\`.`,
    misplacedSignal:
      "The browser ignores a `signal` inside the tool, so aborting it does not unregister the tool. Pass `{ signal }` as the second argument.",
  },
  create(report) {
    let hasSignalOption = false;
    return {
      page({ uses }) {
        hasSignalOption = uses.some(({ kind }) => kind === "signal");
      },
      draftToolObject({ tool, fields, properties = {} }) {
        for (const { path, ...args } of findIgnoredDraftKeys(fields, properties)) {
          report({ messageId: "unknownKey", args, location: locateToolField(tool, path, { isKey: true }) });
        }
      },
      toolObject({ tool, fields }) {
        for (const { path, ...args } of findIgnoredKeys(fields)) {
          report({ messageId: "unknownKey", args, location: locateToolField(tool, path, { isKey: true }) });
        }
        if ("signal" in fields && !hasSignalOption) {
          report({ messageId: "misplacedSignal", location: locateToolField(tool, ["signal"], { isKey: true }) });
        }
      },
    };
  },
});
