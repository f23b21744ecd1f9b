import { isObject } from "../../json/value.ts";
import { HINT_COUNTERPARTS } from "../../webmcp/draft-members.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { isMemberAbsent, METADATA_KEY } from "./shared/tool-fields.ts";

type HintCounterpart = (typeof HINT_COUNTERPARTS)[number];

export const hintIgnored = definePageRule({
  id: "hint-ignored",
  severity: "warning",
  sourceLabel: "draft",
  topic: "In-page scripts",
  messages: {
    booleanOnly: ({ booleanHint, enumHint, enumValue }: HintCounterpart) =>
      `\`window.toolManager\` ignores \`${booleanHint}\`. Add \`${enumHint}: "${enumValue}"\` to the \`annotations\` of \`${METADATA_KEY}\`.`,
    enumOnly: ({ booleanHint, enumHint }: HintCounterpart) =>
      `\`document.modelContext\` ignores \`${enumHint}\`. Add \`${booleanHint}: true\` to the tool's top-level \`annotations\`.`,
  },
  create: (report) => ({
    toolObject({ tool, fields: { description, annotations, [METADATA_KEY]: properties } }) {
      const enumHints = isObject(properties) && properties.annotations;
      if (description === undefined || !isObject(enumHints)) return;
      for (const args of HINT_COUNTERPARTS) {
        if (enumHints[args.enumHint] !== args.enumValue || !isMemberAbsent(annotations, args.booleanHint)) continue;
        const location = locateToolField(tool, [METADATA_KEY, "annotations", args.enumHint], { isKey: true });
        report({ messageId: "enumOnly", args, location });
      }
    },
    draftToolObject({ tool, fields, properties }) {
      if (!properties || (properties.annotations === undefined && !isMemberAbsent(properties, "annotations"))) return;
      for (const args of HINT_COUNTERPARTS) {
        const isSet = (hints: unknown) => isObject(hints) && hints[args.booleanHint] === true;
        const path = isSet(properties.annotations) ? [METADATA_KEY] : isSet(fields.annotations) && [];
        if (!path || !isMemberAbsent(properties.annotations, args.enumHint)) continue;
        const location = locateToolField(tool, [...path, "annotations", args.booleanHint], { isKey: true });
        report({ messageId: "booleanOnly", args, location });
      }
    },
  }),
});
