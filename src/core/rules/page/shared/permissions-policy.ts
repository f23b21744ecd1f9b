import type { DocumentContext } from "../../../page/description.ts";

/** Returns the allowlist of `feature` in the `Permissions-Policy` header. Of several directives, the last one applies. */
export function getPolicyAllowlist(
  { headers }: DocumentContext,
  feature: "tools" | "tool-composition",
): string | undefined {
  const directive = new RegExp(`(?:^|[,\\n])\\s*${feature}=([^,\\n]*)`, "g");
  return [...(headers["permissions-policy"] ?? "").matchAll(directive)].at(-1)?.[1];
}
