import { truncateWithEllipsis } from "./truncate.ts";

const MAX_QUOTE_LENGTH = 60;

/** Formats user input for a message: truncated, in backticks, and without control characters. */
export function quoteValue(text: string): string {
  const truncated = truncateWithEllipsis(text, MAX_QUOTE_LENGTH);
  return `\`${truncated.replace(/[\p{C}\p{Zl}\p{Zp}`]/gu, "\uFFFD") || '""'}\``;
}
