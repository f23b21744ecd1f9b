import { printJsonFile, printJsonLine } from "./print.ts";
import { type JsonTree, parseJsonTree } from "./tree.ts";

/** Creates a fix that transforms an object or array, and prints it with the source's line breaks and indentation. */
export const createFormatPreservingFix =
  (transformTree: (tree: JsonTree) => JsonTree | undefined) =>
  (source: string): string => {
    const tree = transformTree(parseJsonTree(source));
    if (tree === undefined) return source;
    const [, lineBreak, innerIndent = ""] = /(\r\n?|\n)([ \t]*)\S/.exec(source) ?? [];
    if (!lineBreak) return printJsonLine(tree);
    const outerIndent =
      /^[ \t]*/.exec(source.slice(Math.max(source.lastIndexOf("\n"), source.lastIndexOf("\r")) + 1))?.[0] ?? "";
    const indentUnit = innerIndent.slice(outerIndent.length) || "  ";
    return printJsonFile(tree)
      .trimEnd()
      .replace(/\n( *)/g, (_, spaces: string) => lineBreak + outerIndent + indentUnit.repeat(spaces.length / 2));
  };
