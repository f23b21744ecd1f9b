import type * as t from "@babel/types";
import { createLineIndex } from "../text/lines.ts";
import type { SourceLocation } from "../text/range.ts";
import type { SourceKind } from "./source-kind.ts";

export interface SourceFile {
  /** A path or URL with `/` separators. The language is detected from its extension or, without one, from `text`. */
  name: string;
  text: string;
  /** Overrides detection, for a file whose kind is known but not evident from `name`. */
  kind?: SourceKind | undefined;
}

const lineIndexCache = new WeakMap<SourceFile, ReturnType<typeof createLineIndex>>();

export function getSourceLocation(file: SourceFile, { start, end }: Pick<t.Node, "start" | "end">): SourceLocation {
  const findLine = lineIndexCache.get(file) ?? createLineIndex(file.text);
  lineIndexCache.set(file, findLine);
  const offset = Math.min(start ?? 0, file.text.length);
  const length = Math.max(0, Math.min(end ?? 0, file.text.length) - offset);
  return { source: file.name, ...findLine(offset), offset, length };
}

export const getSourceText = ({ text }: SourceFile, { start, end }: Pick<t.Node, "start" | "end">): string =>
  text.slice(start ?? 0, end ?? 0);

/** A rarely used identifier character. It replaces a template's output tags, so that the surrounding script parses. */
export const MASK_CHARACTER = "\u01C2";

/** Matches the start of a server-side template tag (Jinja, Liquid, PHP, ERB), or `MASK_CHARACTER`. */
export const TEMPLATE_TAG = new RegExp(String.raw`\{\{|\{%|<\?|<%|${MASK_CHARACTER}`);

/** Replaces each template tag with `createMask(tag)`, which must have the same length so that offsets are preserved. */
export function maskTemplateTags(text: string, createMask: (tag: string) => string): string {
  // A match cannot contain another opening delimiter, which keeps the search linear.
  return text.replace(
    /\{\{(?:(?!\{\{).)*?\}\}\}?|\{%(?:(?!\{%).)*?%\}|<\?(?:(?!<\?).)*?\?>|<%(?:(?!<%).)*?%>/gs,
    createMask,
  );
}
