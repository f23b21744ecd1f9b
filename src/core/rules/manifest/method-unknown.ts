import { replaceWith } from "../../json/fix.ts";
import { defineManifestRule } from "./define-rule.ts";

export const methodUnknown = defineManifestRule({
  id: "method-unknown",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Tools",
  messages: {
    unknown: "This is not a known HTTP method. Name one, or leave `method` out for `POST`.",
    notUpperCase: ({ httpMethod }: { httpMethod: string }) => `This method is not upper case. Write \`${httpMethod}\`.`,
  },
  create: (report) => ({
    tool({ method, httpMethod }) {
      if (!method || method.value === httpMethod) return;
      if (httpMethod)
        report({ messageId: "notUpperCase", args: { httpMethod }, location: method, fix: replaceWith(httpMethod) });
      else report({ messageId: "unknown", location: method });
    },
  }),
});
