import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

export const toolNameDuplicate = defineManifestRule({
  id: "tool-name-duplicate",
  severity: "error",
  sourceLabel: "convention",
  topic: "Tools",
  messages: {
    duplicate: ({ name }: { name: string }) =>
      `An earlier tool is also named ${quoteValue(name)}. Give each tool its own name.`,
    duplicateOnPage: ({ name }: { name: string }) =>
      `Another tool on this page is also named ${quoteValue(name)}, and the browser keeps only one. Rename this one, or unregister the other first.`,
  },
  create(report) {
    const seenNames = new Set<string>();
    return {
      toolName(location) {
        const name = location.value;
        if (seenNames.has(name)) report({ messageId: "duplicate", args: { name }, location, groupKey: "" });
        seenNames.add(name);
      },
    };
  },
});
