/** Returns `text`, or its first `maxLength` UTF-16 code units followed by an ellipsis if it is longer. */
export const truncateWithEllipsis = (text: string, maxLength: number): string =>
  text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
