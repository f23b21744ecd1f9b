import { getRouteTarget } from "../../http/route-target.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

export const endpointDuplicate = defineManifestRule({
  id: "endpoint-duplicate",
  severity: "error",
  sourceLabel: "guidance",
  topic: "Tools",
  messages: {
    duplicate: ({ route }: { route: string }) =>
      `An earlier tool is also at ${quoteValue(route)}. Give each tool its own endpoint.`,
  },
  create(report) {
    const seenRoutes = new Set<string>();
    return {
      tool({ endpoint, httpMethod, manifest }) {
        if (!endpoint || !httpMethod) return;
        const route = `${httpMethod} ${getRouteTarget(endpoint.value, manifest.url?.host)}`;
        if (seenRoutes.has(route))
          report({ messageId: "duplicate", args: { route }, location: endpoint, groupKey: "" });
        seenRoutes.add(route);
      },
    };
  },
});
