import { isObject } from "../../json/value.ts";
import { quoteValue } from "../../text/quote.ts";
import { findReadVerb, findWriteVerb } from "./shared/effect-verbs.ts";
import { ANNOTATION_NAMES } from "./shared/field-spelling.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { METADATA_KEY } from "./shared/tool-fields.ts";

export const hintMisleading = definePageRule({
  id: "hint-misleading",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "In-page scripts",
  messages: {
    quotedFalse: ({ hint }: { hint: string }) =>
      `The browser converts the string \`"false"\` to true, so \`${hint}\` is set. Remove the quotes.`,
    consequentialRead: ({ verb }: { verb: string }) =>
      `\`consequentialHint\` declares a serious effect, but this tool's name contains ${quoteValue(verb)}, and its description mentions no effect. Correct one or the other.`,
    readOnlyWrite: ({ verb }: { verb: string | undefined }) =>
      `\`readOnlyHint\` declares that this tool changes nothing, but ${verb ? `its name contains ${quoteValue(verb)}` : "`consequentialHint` declares a serious effect"}. An agent may run it without confirmation: correct one of the two.`,
    noEffectWrite: ({ verb }: { verb: string }) =>
      `\`effectHint: "none"\` declares that this tool changes nothing, but its name contains ${quoteValue(verb)}. An agent may run it without confirmation: correct one of the two.`,
  },
  create: (report) => ({
    draftToolObject({ tool, fields: { name }, properties: { description, annotations } = {} }) {
      // A tool for both APIs is reported by its boolean hint.
      if (tool.api === "both" || typeof name !== "string" || !isObject(annotations)) return;
      const verb = annotations.effectHint === "none" && findWriteVerb(name, description);
      const location = locateToolField(tool, [METADATA_KEY, "annotations", "effectHint"]);
      if (verb) report({ messageId: "noEffectWrite", args: { verb }, location });
    },
    toolObject({ tool, fields: { name, description, annotations } }) {
      if (!isObject(annotations)) return;
      const locateHint = (hint: string, isKey = true) => locateToolField(tool, ["annotations", hint], { isKey });
      for (const hint of ANNOTATION_NAMES) {
        if (annotations[hint] === "false")
          report({ messageId: "quotedFalse", args: { hint }, location: locateHint(hint, false) });
      }
      const isConsequential = annotations.consequentialHint === true;
      if (annotations.readOnlyHint === true) {
        const verb = typeof name === "string" ? findWriteVerb(name, description) : undefined;
        if (verb || isConsequential)
          report({ messageId: "readOnlyWrite", args: { verb }, location: locateHint("readOnlyHint") });
      } else if (isConsequential && typeof name === "string") {
        const verb = findReadVerb(name, description);
        if (verb) report({ messageId: "consequentialRead", args: { verb }, location: locateHint("consequentialHint") });
      }
    },
  }),
});
