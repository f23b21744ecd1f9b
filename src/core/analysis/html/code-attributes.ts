// Attributes whose value is code: event handlers such as `onclick`, and the directives of template languages.
import type { ScriptSource } from "../script/parse.ts";
import type { SourceFile } from "../source-text.ts";

const HANDLER_PREFIX = /^on[a-z]{3,}\s*=\s*["']/i;
const DIRECTIVE_NAME = /^(on|[@:([*]|(v|x|hx|ng)-|srcdoc$)/;
const CHARACTER_REFERENCE = /(?:&#?\w+;)+/g;

export const mentionsApi = (code: string): boolean => /\bmodelContext/.test(code);

export const isCodeAttribute = (name: string, value: string): boolean =>
  DIRECTIVE_NAME.test(name) || /^\s*(\{|javascript:)/i.test(value);

/**
 * Returns a quoted event handler attribute as an arrow function of the same length, so that offsets are preserved.
 * Of character references, only an encoded `&&` is supported.
 */
export function parseEventHandler(file: SourceFile, range: { start: number; end: number }): ScriptSource | undefined {
  const attribute = file.text.slice(range.start, range.end);
  const [prefix] = HANDLER_PREFIX.exec(attribute) ?? [];
  if (!prefix) return undefined;
  const body = attribute
    .slice(prefix.length, -1)
    .replace(CHARACTER_REFERENCE, (references) =>
      references === "&amp;&amp;" ? "&&".padEnd(references.length) : references,
    );
  if (body.search(CHARACTER_REFERENCE) >= 0) return undefined;
  return { file, ...range, dialect: "classic", effectiveText: `${"()=>{".padEnd(prefix.length)}${body}}` };
}
