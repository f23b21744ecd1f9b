import type { Editor, EditorMark, EditorOptions } from "./editor-types.ts";
import "./editor.css";

export type { Editor, EditorLanguage } from "./editor-types.ts";

/** Longer text is shown only once CodeMirror loads, because a textarea takes seconds to lay out megabytes. */
const MAX_TEXTAREA_LENGTH = 200_000;

/**
 * Returns an editor backed by `textarea`, and upgrades it to CodeMirror when it enters the viewport. Use `<textarea
 * class="editor">`, sized by a class or `--editor-height`: the CodeMirror host copies its classes.
 */
export function enhanceEditor(textarea: HTMLTextAreaElement, options: EditorOptions): Editor {
  let { language } = options;
  let pendingText: string | undefined;
  let marks: readonly EditorMark[] = [];
  let composition: Promise<unknown> | undefined;
  let isUpgradeRequested = false;
  let hasUpgradeFailed = false;
  let activeEditor: Editor = {
    getText: () => pendingText ?? textarea.value,
    setText(text) {
      marks = [];
      pendingText = text.length > MAX_TEXTAREA_LENGTH && !hasUpgradeFailed ? text.replace(/\r\n?/g, "\n") : undefined;
      textarea.value = pendingText ? "" : text;
      textarea.readOnly = Boolean(pendingText);
      textarea.setSelectionRange(0, 0);
      if (pendingText) upgradeToCodeMirror();
    },
    rewrite(text) {
      activeEditor.setText(text);
      options.onChange();
    },
    setLanguage(next) {
      language = next;
    },
    reveal(offset, length) {
      // `focus()` scrolls to a caret, but not to a selected range.
      textarea.setSelectionRange(offset, offset);
      textarea.focus();
      textarea.setSelectionRange(offset, offset + length);
    },
    setMarks(next) {
      marks = next;
    },
  };

  function upgradeToCodeMirror() {
    if (isUpgradeRequested) return;
    isUpgradeRequested = true;
    import("./editor-codemirror.ts")
      .then(async ({ replaceTextarea }) => {
        await composition;
        activeEditor = replaceTextarea(textarea, activeEditor.getText(), options.onChange);
        activeEditor.setLanguage(language);
        activeEditor.setMarks(marks);
      })
      .catch((error) => {
        console.warn("CodeMirror failed to load. Falling back to the textarea.", error);
        hasUpgradeFailed = true;
        if (pendingText) activeEditor.setText(pendingText);
      });
  }

  textarea.classList.add("editor");
  textarea.addEventListener("input", () => options.onChange());
  // Upgrading during an IME composition would interrupt it.
  textarea.addEventListener("compositionstart", () => {
    composition = new Promise((resolve) => textarea.addEventListener("compositionend", resolve, { once: true }));
  });
  const viewportObserver = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && upgradeToCodeMirror(),
  );
  void Promise.allSettled([options.upgradeAfter]).then(() => viewportObserver.observe(textarea));

  return {
    getText: () => activeEditor.getText(),
    setText: (text) => activeEditor.setText(text),
    rewrite: (text) => activeEditor.rewrite(text),
    setLanguage: (next) => activeEditor.setLanguage(next),
    reveal: (offset, length) => activeEditor.reveal(offset, length),
    setMarks: (next) => activeEditor.setMarks(next),
  };
}
