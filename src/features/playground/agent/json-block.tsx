import { useMemo } from "preact/hooks";
import { printJsonFile } from "../../../core/json/print.ts";
import { parseJsonTree } from "../../../core/json/tree.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { parseToolArguments } from "./parameters.ts";

const MAX_FORMATTED_LENGTH = 20_000;

/** Renders `text` as a code block. JSON of at most `MAX_FORMATTED_LENGTH` characters is pretty-printed. */
export function JsonBlock({ title, text }: { title: string; text: string }) {
  const formattedJson = useMemo(() => {
    const isJson = text.trim() && text.length <= MAX_FORMATTED_LENGTH && !parseToolArguments(text).parseError;
    return isJson ? printJsonFile(parseJsonTree(text)) : undefined;
  }, [text]);
  return <CodeBlock title={title} code={formattedJson ?? text} language={formattedJson ? "json" : undefined} />;
}
