// An AST uses up to 150 times the memory of minified source, so most of a large bundle is removed before parsing.
import jsTokens from "js-tokens";

/** A script up to this length is parsed whole. A longer one is pruned to about this length. */
const MAX_UNPRUNED_LENGTH = 1_000_000;
const MIN_MARGIN_LENGTH = 2000;
const API_MENTION = /modelContext|naturalLanguageProperties|registerTool|provideContext|tooldescription/g;

const DECLARATION_KEYWORD = /^(function|class|var|let|const)$/;
const CONTINUATION_KEYWORD = /^(else|while|case|default)$/;

interface Block {
  containsStatements: boolean;
  /** The start offset of the current sequence of prunable statements, and the index of the next API mention. */
  prunable?: { start: number; mentionIndex: number };
}

/**
 * Replaces statements that are far from every API mention with whitespace, which preserves offsets. Bundlers keep a
 * module contiguous, so this removes other modules, whose bindings become unknown. Undefined if nothing is removed.
 */
export function pruneUnrelatedCode(text: string): string | undefined {
  if (text.length <= MAX_UNPRUNED_LENGTH) return undefined;
  const mentionOffsets = Array.from(text.matchAll(API_MENTION), ({ index }) => index);
  const margin = Math.max(MIN_MARGIN_LENGTH, MAX_UNPRUNED_LENGTH / 2 / (mentionOffsets.length + 1));
  const prunedRanges: { start: number; end: number }[] = [];
  const blocks: Block[] = [{ containsStatements: true }];
  let mentionIndex = 0;

  function recordStatementBoundary(block: Block, offset: number): void {
    while ((mentionOffsets[mentionIndex] ?? Number.POSITIVE_INFINITY) + margin < offset) mentionIndex++;
    if ((mentionOffsets[mentionIndex] ?? Number.POSITIVE_INFINITY) - margin <= offset) return;
    if (block.prunable?.mentionIndex !== mentionIndex) {
      block.prunable = { start: offset, mentionIndex };
      return;
    }
    const { start } = block.prunable;
    while ((prunedRanges.at(-1)?.start ?? -1) >= start) prunedRanges.pop();
    prunedRanges.push({ start, end: offset });
  }

  let offset = 0;
  let previousToken = "";
  for (const { type, value } of jsTokens(text)) {
    const block = blocks.at(-1);
    if (!block) return undefined;
    if (type === "IdentifierName") {
      const startsStatement =
        previousToken === ";"
          ? !CONTINUATION_KEYWORD.test(value)
          : previousToken === "}" && DECLARATION_KEYWORD.test(value);
      if (startsStatement && block.containsStatements) recordStatementBoundary(block, offset);
    } else if (type === "Punctuator") {
      if ("{([".includes(value)) blocks.push({ containsStatements: value === "{" });
      else if ("})]".includes(value)) blocks.pop();
    }
    offset += value.length;
    if (!/Space|Comment|Terminator/.test(type)) previousToken = value;
  }
  if (prunedRanges.length === 0) return undefined;
  const segments = prunedRanges.map(
    ({ start, end }, index) => text.slice(prunedRanges[index - 1]?.end ?? 0, start) + ";".padEnd(end - start),
  );
  return segments.join("") + text.slice(prunedRanges.at(-1)?.end);
}
