import { getElementById, isRepeatClick } from "../../ui/dom.ts";
import type { Editor } from "../../ui/editor-types.ts";
import { renderFindings } from "../../ui/findings.ts";
import { renderFixPreview } from "../../ui/fix-preview.ts";
import { callSourceWorker } from "./source/call-worker.ts";
import type { LintAndFixResult } from "./source/source.worker.ts";

const LINT_DEBOUNCE_MS = 250;

interface LintPanelOptions {
  /** Linting waits for this promise, so that loading the parsers does not delay the first run. */
  startAfter: Promise<unknown>;
  onChange(): void;
  onFixed(): void;
}

/** Lints the editor's code, and renders the findings and a preview of their fixes. */
export function createLintPanel(editor: Editor, { startAfter, onChange, onFixed }: LintPanelOptions) {
  let latestResult: LintAndFixResult | undefined;
  let lintedText = "";
  let debounceTimerId: number | undefined;

  function renderResult(result: LintAndFixResult | undefined) {
    latestResult = result;
    const findings = result?.report.findings ?? [];
    renderFindings(getElementById("findings"), findings, ({ offset, length }) => editor.reveal(offset, length));
    renderFixPreview(getElementById("fix-preview"), result?.fixResult);
    getElementById("review").hidden = findings.length === 0;
    getElementById("fixes").hidden = !result?.fixResult?.count;
    onChange();
  }

  async function lintEditorText() {
    await startAfter;
    const text = editor.getText();
    const result = text.trim() ? await callSourceWorker("lintAndFix", text).catch(() => undefined) : undefined;
    if (text !== editor.getText()) return;
    lintedText = text;
    renderResult(result);
  }

  getElementById("fix").addEventListener("click", (event) => {
    if (isRepeatClick(event) || !latestResult?.fixResult || lintedText !== editor.getText()) return;
    editor.rewrite(latestResult.fixResult.text);
    getElementById("tools").focus({ preventScroll: true });
    onFixed();
  });

  return {
    /** Returns an empty array between an edit and the next lint result. */
    getFindings: () => latestResult?.report.findings ?? [],
    scheduleLint() {
      latestResult = undefined;
      clearTimeout(debounceTimerId);
      debounceTimerId = window.setTimeout(lintEditorText, LINT_DEBOUNCE_MS);
    },
    lintImmediately() {
      clearTimeout(debounceTimerId);
      renderResult(undefined);
      lintEditorText();
    },
  };
}
