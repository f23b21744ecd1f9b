import { getChildNode, type JsonNode } from "../../json/value.ts";
import { defineManifestRule } from "./define-rule.ts";

/** The lengths that Chrome suggests, in characters, at https://developer.chrome.com/docs/ai/webmcp/secure-tools. */
const MAX_LENGTHS = { "tool name": 30, "tool description": 500, "parameter description": 150 };

type TextKind = keyof typeof MAX_LENGTHS;

export const lengthOverBudget = defineManifestRule({
  id: "length-over-budget",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Tools",
  supersededBy: ["tool-name-invalid"],
  messages: {
    tooLong: ({ textKind }: { textKind: TextKind }) =>
      `This ${textKind} is over the ${MAX_LENGTHS[textKind]} characters that Chrome suggests. Shorten it.`,
    overDraftLimit: ({ textKind, maxLength }: { textKind: string; maxLength: number }) =>
      `This ${textKind} is over the ${maxLength} characters that the draft suggests, so an agent may omit the tool. Shorten it.`,
  },
  create(report) {
    function checkLength(location: JsonNode, textKind: TextKind): void {
      const text = location.value as string;
      const maxLength = MAX_LENGTHS[textKind];
      // A character takes one or two code units.
      if (text.length <= maxLength || [...text.slice(0, maxLength * 2 + 1)].length <= maxLength) return;
      report({ messageId: "tooLong", args: { textKind }, location });
    }
    return {
      toolName: (node) => checkLength(node, "tool name"),
      toolDescription: (node) => checkLength(node, "tool description"),
      subschema({ node, parentKeyword }) {
        if (!parentKeyword || typeof node.value.description !== "string") return;
        checkLength(getChildNode(node, "description"), "parameter description");
      },
    };
  },
});
