import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const createUnderlineStyle = (color: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(${color})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const baseTheme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    font: "inherit",
    overflow: "auto",
    scrollbarWidth: "thin",
  },
  ".cm-content": { padding: "var(--editor-inset) 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 var(--editor-inset)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { border: "none", background: "var(--panel)", color: "var(--muted)" },
  ".cm-lineNumbers": { minWidth: "var(--editor-gutter)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.375rem" },
  "&.cm-focused .cm-matchingBracket": { background: "none", outline: "1px solid var(--muted)" },
  ".cm-specialChar": { color: "var(--error)" },
  ".cm-lintRange-error": createUnderlineStyle("--error"),
  ".cm-lintRange-warning": createUnderlineStyle("--warning"),
  ".cm-tooltip": { maxWidth: "32rem", border: "1px solid var(--line)", background: "var(--bg)" },
  ".cm-diagnostic-error": { borderLeftColor: "var(--error)" },
  ".cm-diagnostic-warning": { borderLeftColor: "var(--warning)" },
});

const highlightStyle = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-k)" },
  { tag: [tags.string, tags.regexp], color: "var(--code-s)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-n)" },
  { tag: tags.comment, color: "var(--code-c)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--code-f)" },
  { tag: [tags.propertyName, tags.attributeName], color: "var(--code-p)" },
  { tag: tags.tagName, color: "var(--code-t)" },
]);

export const editorTheme = [baseTheme, syntaxHighlighting(highlightStyle)];
