import { getChildNode } from "../../json/value.ts";
import { DRAFT_07, DRAFT_2020 } from "../../manifest/meta-schema.ts";
import { defineManifestRule } from "./define-rule.ts";

export const schemaDialectUnknown = defineManifestRule({
  id: "schema-dialect-unknown",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Input schemas",
  messages: {
    unknown: ({ dialect }: { dialect: string }) =>
      `This dialect is neither 2020-12 nor draft-07, so ${dialect === "2020" ? "the schema was checked as 2020-12" : "agents may read some of its keywords differently"}. Write the schema in one of those.`,
  },
  create: (report) => ({
    inputSchema({ node, dialect }) {
      const { $schema } = node.value;
      if (typeof $schema !== "string" || DRAFT_2020.test($schema) || DRAFT_07.test($schema)) return;
      report({ messageId: "unknown", args: { dialect }, location: getChildNode(node, "$schema") });
    },
  }),
});
