import { defineManifestRule } from "./define-rule.ts";

export const nestingTooDeep = defineManifestRule({
  id: "nesting-too-deep",
  severity: "error",
  sourceLabel: "guidance",
  topic: "File",
  messages: {
    tooDeep: ({ max }: { max: number }) =>
      `The file nests over ${max} levels deep here, so it was not read. Flatten it; schemas can use \`$ref\`.`,
  },
  create: (report) => ({
    document({ exceededLimit: limit }) {
      if (limit?.unit === "levels") report({ messageId: "tooDeep", args: limit, location: limit.range });
    },
  }),
});
