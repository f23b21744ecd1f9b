import { defineDiscoveryRule } from "./define-rule.ts";

function getStatusHint(status: number): string {
  if (status === 404 || status === 410) {
    return "Check that the file was deployed: many servers and upload steps skip directories that start with a dot.";
  }
  if (status === 403) return "A rule against dotfiles or bots may be blocking it. Exempt `/.well-known/`.";
  if (status === 401) return "Agents read the manifest before they authenticate, so it must be public.";
  if (status === 304) return "Repeat the request without conditional headers.";
  return status >= 500 ? "See the server's error log." : "Expected HTTP 200 with the file.";
}

export const manifestStatusRule = defineDiscoveryRule({
  id: "manifest-status",
  severity: "error",
  sourceLabel: "convention",
  topic: "Discovery",
  messages: {
    unexpectedStatus: ({ status }: { status: number }) =>
      `The manifest URL returned HTTP ${status}. ${getStatusHint(status)}`,
  },
  create: (report) => ({
    manifestResponse({ status }) {
      if (status !== 200) report({ messageId: "unexpectedStatus", args: { status }, location: { source: "manifest" } });
    },
  }),
});
