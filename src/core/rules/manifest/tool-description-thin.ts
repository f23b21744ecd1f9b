import { defineManifestRule } from "./define-rule.ts";

/** Under 20 characters and under four words. Thai, Lao, Japanese and Chinese have no spaces, so 8 characters suffice. */
const isTooShort = (description: string) =>
  description.length < 20 &&
  description.trim().split(/\s+/).length < 4 &&
  !/[\u0E00-\u0EFF\u3040-\u9FFF]{8}/.test(description);

export const toolDescriptionThin = defineManifestRule({
  id: "tool-description-thin",
  severity: "warning",
  sourceLabel: "convention",
  topic: "Tools",
  messages: {
    tooShort: "This is too short to choose a tool by. Say what the tool does, when to use it, and what it returns.",
  },
  create: (report) => ({
    toolDescription(location) {
      if (isTooShort(location.value)) report({ messageId: "tooShort", location });
    },
  }),
});
