import { isObject } from "../../json/value.ts";
import { findBaseUrl } from "../../manifest/endpoint-aliases.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

export const baseUrlIgnored = defineManifestRule({
  id: "base-url-ignored",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Tools",
  messages: {
    ignored: ({ baseUrl }: { baseUrl: string }) =>
      `Agents ignore this base URL, and call each path on the manifest's own host. If the tools are under ${quoteValue(baseUrl)}, write their full URLs.`,
  },
  create: (report) => ({
    manifest({ node, tools, url }) {
      const location = tools && findBaseUrl(node);
      if (!location) return;
      const baseUrl = (location.value as string).replace(/\/$/, "");
      const [, host = "", basePath = ""] = /^(?:https?:\/\/)?([^/]*)(.*)/.exec(baseUrl) ?? [];
      const homepageUrl = [node.value.homepage, node.value.website, node.value.url].find(
        (value) => typeof value === "string" && value !== location.value,
      );
      const isManifestHost = !host || host === (url?.host ?? /\/\/([^/]*)/.exec(`${homepageUrl}`)?.[1]);
      const dependsOnBase = (tool: unknown) =>
        isObject(tool) &&
        typeof tool.endpoint === "string" &&
        tool.endpoint.startsWith("/") &&
        !(isManifestHost && tool.endpoint.startsWith(basePath));
      if (tools.value.some(dependsOnBase)) report({ messageId: "ignored", args: { baseUrl }, location });
    },
  }),
});
