import type { ToolApi } from "../../page/description.ts";
import { definePageRule } from "./shared/page-rule.ts";

export const noPageTools = definePageRule({
  id: "no-page-tools",
  severity: "error",
  sourceLabel: "guidance",
  topic: "Live pages",
  messages: {
    noTools: "The browser lists no tools on this page, so an agent has nothing to call.",
    apiMissing: ({ api }: { api: ToolApi }) =>
      `The browser lists no tools, because this page registers them only on \`${api === "toolManager" ? "window" : "document"}.${api}\`, which this browser does not have.`,
  },
  create(report) {
    let requiredApi: ToolApi | undefined;
    return {
      page({ uses }) {
        requiredApi = uses.find((use) => use.kind === "single-api")?.api;
      },
      context({ context: { toolCount, isSecure, apis }, location }) {
        if (toolCount !== 0) return;
        if (requiredApi && isSecure && apis?.includes(requiredApi) === false)
          report({ messageId: "apiMissing", args: { api: requiredApi }, location });
        else report({ messageId: "noTools", location });
      },
    };
  },
});
