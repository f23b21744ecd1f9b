// Parses the scripts of a file, and finds what a rewrite must know about each: its language and its scope.
import { parse } from "@babel/parser";
import { getSourceKind } from "../analysis/analyze-sources.ts";
import { readHtml } from "../analysis/html/read-html.ts";
import { findEmbeddedScripts } from "../analysis/jsx/embedded-scripts.ts";
import { type IndexedScript, indexScript } from "../analysis/script/index-script.ts";
import { parseScriptSource, type ScriptSource } from "../analysis/script/parse.ts";
import { createFileScope } from "../analysis/script/scopes.ts";
import { getSourceText, type SourceFile } from "../analysis/source-text.ts";

export interface MigrationScript {
  source: ScriptSource;
  script: IndexedScript;
  isTypeScript: boolean;
  /** Whether its top-level declarations can be in the global scope, which it shares with other scripts. */
  isClassic: boolean;
}

export interface FileScripts {
  scripts: MigrationScript[];
  /** The offsets of code in markup, such as an event handler attribute, that mentions the API. */
  markupOffsets: number[];
  /** The offsets at which a script that mentions the API could not be parsed. */
  unparsedOffsets: number[];
}

export const API_MENTION = /\bmodelContext|requestUserInteraction|\.agent\??\.(provideContext|registerTool)/;

function isJavaScript(text: string): boolean {
  try {
    parse(text, { sourceType: "module", errorRecovery: true, plugins: ["jsx", "decorators-legacy"] });
    return true;
  } catch {
    return false;
  }
}

function isTypeScriptSource(source: ScriptSource, isInMarkup: boolean): boolean {
  const { file, start, dialect } = source;
  if (dialect !== "typescript") return false;
  if (!isInMarkup) return /\.[cm]?tsx?$/i.test(file.name) || !isJavaScript(file.text);
  const startTag = file.text.slice(Math.max(0, file.text.lastIndexOf("<script", start)), start);
  // Astro compiles only a script element that has no attributes.
  return (
    /\slang=["']?ts|typescript/.test(startTag) ||
    (/\.astro$/i.test(file.name) && /^(<script\s*>|\s*---\s*)$/.test(startTag))
  );
}

export function readFileScripts(file: SourceFile): FileScripts {
  const isMarkup = getSourceKind(file) === "web-page";
  const markup = isMarkup ? readHtml(file) : undefined;
  const result: FileScripts = {
    scripts: [],
    markupOffsets: [...(markup?.unparsedApiOffsets ?? [])],
    unparsedOffsets: isMarkup && !markup ? [0] : [],
  };
  const dialect = /\.[cm]?jsx?$/i.test(file.name) ? "javascript" : "typescript";
  const pending: ScriptSource[] = isMarkup ? [] : [{ file, start: 0, end: file.text.length, dialect }];
  for (const source of markup?.scripts ?? []) {
    if (!source.effectiveText) pending.push(source);
    else if (source.effectiveText.includes("modelContext")) result.markupOffsets.push(source.start);
  }
  for (const source of pending) {
    if (!API_MENTION.test(getSourceText(file, source))) continue;
    const { program, error, isPruned } = parseScriptSource(source);
    if (!program || isPruned) {
      result.unparsedOffsets.push(error?.offset ?? source.start);
      continue;
    }
    const script = indexScript(file, program, createFileScope(), false);
    const isModule =
      source.dialect === "module" ||
      /\.(m[jt]s|vue|svelte)$/i.test(file.name) ||
      program.body.some(({ type }) => /^(Import|Export)/.test(type));
    result.scripts.push({ source, script, isTypeScript: isTypeScriptSource(source, isMarkup), isClassic: !isModule });
    if (!source.effectiveText) pending.push(...findEmbeddedScripts(script));
  }
  return result;
}
