/** Returns a quoted string that nginx and Caddy both parse as `text`. */
export const quoteConfigValue = (text: string): string => `"${text.replaceAll('"', '\\"')}"`;

const indentLines = (lines: string[]): string[] => lines.map((line) => `\t${line}`);

export const formatBlock = (header: string, lines: string[]): string[] => [`${header} {`, ...indentLines(lines), "}"];

export const joinLines = (lines: string[]): string => `${lines.join("\n")}\n`;
