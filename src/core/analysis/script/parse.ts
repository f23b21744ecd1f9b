import { type ParserOptions, type ParserPlugin, parse } from "@babel/parser";
import type { Program } from "@babel/types";
import { MASK_CHARACTER, maskTemplateTags, type SourceFile, TEMPLATE_TAG } from "../source-text.ts";
import { pruneUnrelatedCode } from "./prune.ts";

/** The source range of one script: a whole script file, or a script inside markup. */
export interface ScriptSource {
  file: SourceFile;
  start: number;
  end: number;
  /** `classic` and `module` code runs as written, so it is parsed strictly. The others are compiled first. */
  dialect: "classic" | "module" | "javascript" | "typescript";
  /** The text to parse, if it differs from the source text. It has the same length, so offsets are preserved. */
  effectiveText?: string;
}

export interface ScriptParseResult {
  program?: Program;
  isPruned?: boolean;
  /** Undefined, even without a `program`, after a stack overflow or an error at a template tag. */
  error?: { offset: number; message: string };
}

const TYPESCRIPT_PLUGINS: ParserPlugin[] = ["typescript", "decorators-legacy", "decoratorAutoAccessors"];
const PLUGIN_SETS: Record<"javascript" | "typescript", ParserPlugin[][]> = {
  javascript: [
    ["jsx", "decorators-legacy"],
    [...TYPESCRIPT_PLUGINS, "jsx"],
    ["flow", "jsx"],
  ],
  // `<T>value` parses as a cast only without the JSX plugin.
  typescript: [[...TYPESCRIPT_PLUGINS, "jsx"], TYPESCRIPT_PLUGINS],
};
const LENIENT_OPTIONS: ParserOptions = {
  sourceType: "module",
  strictMode: false,
  errorRecovery: true,
  allowReturnOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowUndeclaredExports: true,
};
const MODULE_SYNTAX_MESSAGE = 'A script with `import`, `export` or a top-level `await` needs `type="module"`.';

export function parseScriptSource({ file, start, end, dialect, effectiveText }: ScriptSource): ScriptParseResult {
  const text = effectiveText ?? file.text.slice(start, end);
  const tryParse = (source: string, options: ParserOptions): ScriptParseResult => {
    try {
      const { program } = parse(source, {
        ...options,
        startIndex: start,
        startColumn: start,
        attachComment: false,
        locations: false,
      });
      return { program };
    } catch (error) {
      // Any other error is a stack overflow in the parser.
      if (!(error instanceof SyntaxError && "pos" in error)) return {};
      const message = error.message
        .replace(/\.? \(\d+:\d+\)$/, "")
        .replace(/^(This experimental syntax|Support for).*/s, "Unexpected token");
      return { error: { offset: Number(error.pos), message: `${message.slice(0, 150).replace(/[\p{C}`]/gu, "'")}.` } };
    }
  };
  const parseLeniently = (source: string) => {
    let furthestFailure: ScriptParseResult = {};
    for (const plugins of PLUGIN_SETS[dialect === "typescript" ? dialect : "javascript"]) {
      const parsed = tryParse(source, { ...LENIENT_OPTIONS, plugins });
      if (!parsed.error) return parsed;
      if (parsed.error.offset > (furthestFailure.error?.offset ?? -1)) furthestFailure = parsed;
    }
    return furthestFailure;
  };

  const prunedText = pruneUnrelatedCode(text);
  const { program: prunedProgram } = prunedText ? parseLeniently(prunedText) : {};
  if (prunedProgram) return { program: prunedProgram, isPruned: true };

  const isCompiled = dialect === "javascript" || dialect === "typescript";
  const parsed = isCompiled
    ? parseLeniently(text)
    : tryParse(text, { sourceType: dialect === "module" ? "module" : "script" });
  if (!parsed.error) return parsed;
  const lineStart = Math.max(text.lastIndexOf("\n", parsed.error.offset - start), 0);
  if (TEMPLATE_TAG.test(text.slice(lineStart, parsed.error.offset - start + 2))) {
    const isOutput = (tag: string) => /^(\{\{(?![#/]|\s*(if|else|end|range)\b)|<[?%][=-]|<\?php\s+echo)/.test(tag);
    const { program } = parseLeniently(
      maskTemplateTags(text, (tag) => (isOutput(tag) ? MASK_CHARACTER : " ").repeat(tag.length)),
    );
    return program ? { program } : {};
  }
  const moduleProgram = dialect === "classic" && tryParse(text, { sourceType: "module" }).program;
  return moduleProgram
    ? { program: moduleProgram, error: { ...parsed.error, message: MODULE_SYNTAX_MESSAGE } }
    : parsed;
}
