import type { ComponentChild, ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { downloadFile } from "./file-io.ts";
import type { Language, Token, Tokenize } from "./highlight.ts";

/** Limits the layout cost per keystroke. Copy and Download still use the full text. */
const MAX_VISIBLE_LENGTH = 24_000;
const MAX_INDENT_DEPTH = 8;

const tokenizers = new Map<Language | undefined, Tokenize>();

/** Loads the tokenizer after the first render. If loading fails, the code is not highlighted. */
function useTokenizer(language: Language | undefined): Tokenize | undefined {
  const [, setLoaded] = useState<Language>();
  useEffect(() => {
    if (!language) return;
    import("./highlight.ts")
      .then(async ({ loadTokenizer }) => {
        const tokenizer = await loadTokenizer(language);
        if (!tokenizers.has(language)) tokenizers.set(language, tokenizer);
        setLoaded(language);
      })
      .catch(console.warn);
  }, [language]);
  return tokenizers.get(language);
}

/** Uses the markup of the site's static code blocks, which gives wrapped lines a hanging indent. */
function renderLines(code: string, tokens: Token[]): ComponentChild[] {
  let offset = 0;
  let tokenIndex = 0;
  return code.split("\n").flatMap((line, index) => {
    const end = offset + line.length;
    const parts: ComponentChild[] = [];
    for (let token = tokens[tokenIndex]; token && token.from < end; token = tokens[++tokenIndex]) {
      const [from, to] = [Math.max(token.from, offset), Math.min(token.to, end)];
      if (to <= from) continue;
      parts.push(code.slice(offset, from), <span class={token.className}>{code.slice(from, to)}</span>);
      offset = to;
      if (token.to > end) break;
    }
    parts.push(code.slice(offset, end));
    offset = end + 1;
    const indent = Math.min(Math.ceil(line.search(/\S|$/) / 2), MAX_INDENT_DEPTH);
    return [index > 0 && "\n", line && <span class={`l i${indent}`}>{parts}</span>];
  });
}

interface Props {
  title: string;
  code: string;
  /** If omitted, the code is not highlighted. */
  language?: Language;
  /** If omitted, there is no Download button. */
  fileName?: string;
  /** Additional buttons for the caption. */
  children?: ComponentChildren;
}

export function CodeBlock({ title, code, language, fileName, children }: Props) {
  const tokenize = useTokenizer(language);
  const text = code.trimEnd();
  const visibleText = text.slice(0, MAX_VISIBLE_LENGTH);
  const lines = useMemo(() => renderLines(visibleText, tokenize?.(visibleText) ?? []), [visibleText, tokenize]);
  return (
    <figure class="code" aria-label={title}>
      <figcaption>
        <span>{title}</span>
        {visibleText !== text && <small>Preview truncated.</small>}
        {children}
        {fileName && (
          <button type="button" aria-label={`Download ${title}`} onClick={() => downloadFile(fileName, `${text}\n`)}>
            Download
          </button>
        )}
        <button type="button" data-copy="">
          Copy
        </button>
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A scrollable region must be focusable. */}
      <pre tabIndex={0}>
        <code>
          {lines}
          <span hidden>{text.slice(visibleText.length)}</span>
        </code>
      </pre>
    </figure>
  );
}
