import { createJsonSourceMap, type JsonSourceMap } from "../json/source-map.ts";
import { recordTape } from "../json/tape.ts";
import { countKeys, createRootNode, type JsonNode } from "../json/value.ts";
import { applyEdits } from "../text/edits.ts";
import type { TextRange } from "../text/range.ts";
import { type FatalSyntaxError, type RecoverableSyntaxError, scanJsonSyntax } from "./error-recovery.ts";
import { type DocumentFormat, detectDocumentFormat } from "./kind.ts";
import { MAX_BYTES, MAX_DEPTH, MAX_VALUE_COUNT } from "./limits.ts";

export type ParsedDocument = DocumentFormat & {
  /** The source text. A byte order mark is replaced with a space, which keeps every offset. */
  text: string;
  /** `root` and `sourceMap` are set if the text is JSON, with or without error recovery. */
  root?: JsonNode;
  sourceMap?: JsonSourceMap;
  recoveredErrors?: RecoverableSyntaxError[];
  fatalError?: FatalSyntaxError;
  hasInvalidEncoding?: boolean;
  /** The limit that stopped the parser. */
  exceededLimit?: { unit: "bytes" | "values"; max: number } | { unit: "levels"; max: number; range: TextRange };
};

/** A UTF-16 code unit takes one to three bytes, so most texts need not be encoded to be measured. */
const isTooLarge = (text: string) =>
  text.length > MAX_BYTES || (text.length * 3 > MAX_BYTES && new TextEncoder().encode(text).length > MAX_BYTES);

/** Parses any text and detects its format. Never throws. */
export function parseDocument(source: string): ParsedDocument {
  if (isTooLarge(source)) return { kind: "unread", text: "", exceededLimit: { unit: "bytes", max: MAX_BYTES } };

  const text = source.startsWith("\uFEFF") ? ` ${source.slice(1)}` : source;
  const firstCharacter = /\S/.exec(text)?.[0];
  if (!firstCharacter) return { kind: "not-json", text };
  if (firstCharacter === "<" && /<(!doctype html|html|head|body|script|meta|div|title|h1)\b/i.test(text)) {
    return { kind: "html", text };
  }
  if (!"{[".includes(firstCharacter) && /^openapi:\s*["']?3\./m.test(text)) return { kind: "openapi", text };
  // ASCII saved as UTF-16 is well-formed UTF-8, with a NUL beside every character.
  if (text.slice(0, 2).includes("\0")) return { kind: "unread", text, hasInvalidEncoding: true };

  const document = parseJson(text, []);
  if (document) return document;
  const { recoveredErrors, fatalError } = scanJsonSyntax(text);
  return (
    (!fatalError && parseJson(text, recoveredErrors)) || {
      kind: "not-json",
      text,
      recoveredErrors,
      fatalError: fatalError ?? { code: "expectedStart", offset: 0, length: 0 },
    }
  );
}

/** Returns undefined if `text` is not JSON after the edits in `recoveredErrors`. */
function parseJson(text: string, recoveredErrors: RecoverableSyntaxError[]): ParsedDocument | undefined {
  const editedText = applyEdits(text, recoveredErrors);
  const tape = recordTape(editedText.text, MAX_DEPTH);
  if (typeof tape === "number") {
    const range = editedText.toOriginal({ offset: tape, length: 1 });
    return { kind: "unread", text, exceededLimit: { unit: "levels", max: MAX_DEPTH, range } };
  }
  if (tape.starts.length > MAX_VALUE_COUNT) {
    return { kind: "unread", text, exceededLimit: { unit: "values", max: MAX_VALUE_COUNT } };
  }
  let value: unknown;
  try {
    value = JSON.parse(editedText.text);
  } catch {
    return undefined;
  }
  const sourceMap = createJsonSourceMap(editedText, tape, countKeys(value));
  return { text, root: createRootNode(value), sourceMap, recoveredErrors, ...detectDocumentFormat(value) };
}
