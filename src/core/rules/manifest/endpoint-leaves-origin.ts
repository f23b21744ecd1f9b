import { defineManifestRule } from "./define-rule.ts";

/** Fast path: such a path cannot change the origin, so most endpoints skip the URL parser. */
const SAME_ORIGIN_PATH = /^\/\w/;

/** Uses two bases, because `//host` keeps the origin when it is resolved against that same host. */
const isSameOriginPath = (path: string) =>
  SAME_ORIGIN_PATH.test(path) ||
  ["https://a.invalid", "https://b.invalid"].every(
    (base) => URL.canParse(path, base) && new URL(path, base).origin === base,
  );

export const endpointLeavesOrigin = defineManifestRule({
  id: "endpoint-leaves-origin",
  severity: "error",
  sourceLabel: "convention",
  topic: "Tools",
  messages: {
    otherHost:
      "URL parsers read this path as another host. Use a path that starts with one `/`, or a full `https://` URL.",
  },
  create: (report) => ({
    endpoint({ node }) {
      if (node.value.startsWith("/") && !isSameOriginPath(node.value))
        report({ messageId: "otherHost", location: node });
    },
  }),
});
