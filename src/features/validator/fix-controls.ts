import type { FixResult } from "../../core/diagnostics/apply-fixes.ts";
import { formatCount } from "../../core/text/format-count.ts";
import { getElementById, isRepeatClick } from "../../ui/dom.ts";
import type { Editor } from "../../ui/editor.ts";
import { renderFixPreview } from "../../ui/fix-preview.ts";

/** Controls the fix preview and the Apply and Undo buttons. Apply always writes the previewed result. */
export function createFixControls(editor: Editor, showNotice: (message: string) => void) {
  const [fixButton, undoButton] = [getElementById("fix"), getElementById("undo")];
  let pendingFixes: FixResult | undefined;
  let undoText: string | undefined;

  function showFixes(fixResult: FixResult | undefined): void {
    pendingFixes = fixResult?.count ? fixResult : undefined;
    fixButton.hidden = !pendingFixes;
    fixButton.ariaDisabled = null;
    getElementById("findings").classList.toggle("has-fix-button", Boolean(pendingFixes));
    // After fixes are applied, their preview remains visible next to Undo.
    if (pendingFixes || undoText === undefined) renderFixPreview(getElementById("changes"), pendingFixes);
  }

  /** Call when the text changes. The preview remains until the next `showFixes` call, to avoid flicker. */
  function invalidateFixes(): void {
    pendingFixes = undefined;
    undoText = undefined;
    fixButton.ariaDisabled = "true";
    undoButton.hidden = true;
  }

  function applyChanges({ text, count }: FixResult): void {
    const previousText = editor.getText();
    editor.rewrite(text);
    undoText = previousText;
    fixButton.hidden = true;
    undoButton.hidden = false;
    undoButton.focus();
    showNotice(`Applied ${formatCount(count, "change")}.`);
  }

  fixButton.addEventListener("click", () => pendingFixes && applyChanges(pendingFixes));

  undoButton.addEventListener("click", (event) => {
    if (undoText === undefined || isRepeatClick(event)) return;
    editor.rewrite(undoText);
    showNotice("Undone.");
    getElementById("results").focus({ preventScroll: true });
  });

  return { showFixes, invalidateFixes, applyChanges };
}
