/** Characters that move the cursor, start an escape sequence or reorder a line. */
const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const toUnicodeEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Makes one line safe to print. It uses JSON escapes, so a line of JSON still parses to the same value. */
export const escapeControlCharacters = (line: string): string => line.replace(CONTROL_CHARACTERS, toUnicodeEscape);

const ANSI_CODES = { error: 31, warning: 33, ok: 32, bold: 1, dim: 2 };

export type Colorize = (style: keyof typeof ANSI_CODES, text: string) => string;

export function createColorizer(env: NodeJS.ProcessEnv, isTerminal: boolean): Colorize {
  const isEnabled = env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : isTerminal && env.TERM !== "dumb";
  if (!isEnabled || env.NO_COLOR) return (_style, text) => escapeControlCharacters(text);
  return (style, text) => `\u001b[${ANSI_CODES[style]}m${escapeControlCharacters(text)}\u001b[0m`;
}
