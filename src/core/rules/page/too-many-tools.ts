import { definePageRule } from "./shared/page-rule.ts";

/** Lighthouse warns above this count. */
const MAX_TOOL_COUNT = 40;

export const tooManyTools = definePageRule({
  id: "too-many-tools",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Live pages",
  messages: {
    overLimit: ({ toolCount }: { toolCount: number }) =>
      `This page has ${toolCount} tools registered at once. Keep to ${MAX_TOOL_COUNT} at most, and register each only while it is usable.`,
  },
  create: (report) => ({
    context({ context: { toolCount = 0 }, location }) {
      if (toolCount > MAX_TOOL_COUNT) report({ messageId: "overLimit", args: { toolCount }, location });
    },
  }),
});
