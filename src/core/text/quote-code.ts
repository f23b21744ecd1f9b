// Users' text enters generated code through these functions only.

/** What could end an inline script, and characters that would hide or reorder the code around them. */
const UNSAFE_IN_SCRIPT = /<(?=[!/]|script)|[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/gi;

export const isIdentifier = (name: string): boolean => /^[A-Za-z_$][\w$]*$/.test(name);

export function quoteJsString(text: string): string {
  const toUnicodeEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(UNSAFE_IN_SCRIPT, toUnicodeEscape);
}

/** In an object literal `__proto__` sets the prototype, quoted or not, unless it is computed. */
export function toJsKey(name: string): string {
  if (name === "__proto__") return '["__proto__"]';
  return isIdentifier(name) ? name : quoteJsString(name);
}

/** Returns `text` as one word for a POSIX shell. */
export function quoteShellWord(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Replaces the template's `// GENERATED` line with `code`. */
export const fillTemplate = (template: string, code: string): string =>
  template.replace(/^ *\/\/ GENERATED\n/m, () => code);
