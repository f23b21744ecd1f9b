import { ALL_REGISTRATIONS, definePageRule } from "./shared/page-rule.ts";
import { getPolicyAllowlist } from "./shared/permissions-policy.ts";

function isDisabledByPolicy(allowlist: string | undefined, url: string): boolean {
  const origin = /^[^/]*\/\/[^/?#]*/.exec(url)?.[0] ?? url;
  return allowlist !== undefined && !/\*|\bself\b(?!")/.test(allowlist) && !allowlist.includes(origin);
}

export const toolsPolicyOff = definePageRule({
  id: "tools-policy-off",
  severity: "error",
  sourceLabel: "chromium",
  topic: "Live pages",
  messages: {
    disabledByPolicy:
      "The `Permissions-Policy` header disables `document.modelContext` for this page in Chrome. Allow `tools=(self)`, or omit `tools`.",
  },
  create: (report) => ({
    context({ context, location }) {
      if (!isDisabledByPolicy(getPolicyAllowlist(context, "tools"), context.url)) return;
      report({ messageId: "disabledByPolicy", location, subject: ALL_REGISTRATIONS });
    },
  }),
});
