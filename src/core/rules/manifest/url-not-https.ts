import { isLoopback, resolveUrl } from "../../http/url.ts";
import { defineManifestRule } from "./define-rule.ts";

export const urlNotHttps = defineManifestRule({
  id: "url-not-https",
  severity: "error",
  sourceLabel: "convention",
  topic: "Security",
  messages: {
    endpoint: "This endpoint is not encrypted. Use a path that starts with `/`, or a full `https://` URL.",
    tokenUrl: "The client's secret would be sent unencrypted. Use an `https://` URL.",
  },
  create: (report) => ({
    endpoint({ node }) {
      if (/^http:\/\//i.test(node.value)) report({ messageId: "endpoint", location: node });
    },
    oauth2({ tokenUrl, otherFlow, manifest }) {
      if (otherFlow || typeof tokenUrl?.value !== "string" || !/^http:/i.test(tokenUrl.value)) return;
      // A site in development may have its token service on the same machine.
      const isLocal = [manifest.url, resolveUrl(tokenUrl.value)].every((url) => url && isLoopback(url));
      if (!isLocal) report({ messageId: "tokenUrl", location: tokenUrl });
    },
  }),
});
