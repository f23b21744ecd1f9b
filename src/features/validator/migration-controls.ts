import { detectSourceKind } from "../../core/analysis/source-kind.ts";
import type { FixResult } from "../../core/diagnostics/apply-fixes.ts";
import { createElement, getElementById } from "../../ui/dom.ts";
import type { Editor } from "../../ui/editor.ts";
import { renderFixPreview } from "../../ui/fix-preview.ts";
import { renderLocationList } from "./results.ts";
import type { ValidatorJobs } from "./worker.ts";

interface MigrationActions {
  migrate: ValidatorJobs["migrate"];
  applyChanges(fixResult: FixResult): void;
  showNotice(message: string): void;
}

/** Controls the migration's preview and its Apply button. Apply always writes the previewed result. */
export function createMigrationControls(editor: Editor, { migrate, applyChanges, showNotice }: MigrationActions) {
  const [applyButton, preview] = [getElementById("apply-migration"), getElementById("migration-preview")];
  let pendingChanges: FixResult | undefined;

  function clearPreview(): void {
    pendingChanges = undefined;
    applyButton.hidden = true;
    preview.replaceChildren();
  }

  function updateVisibility(): void {
    const text = editor.getText();
    const mayNeedMigration = text.includes("modelContext") && !text.includes("naturalLanguageProperties");
    getElementById("migration").hidden = !(mayNeedMigration && detectSourceKind(text));
  }

  async function showPreview(): Promise<void> {
    const text = editor.getText();
    const { fixResult, manualEdits } = await migrate(text);
    if (text !== editor.getText()) return;
    pendingChanges = fixResult;
    applyButton.hidden = !fixResult;
    renderFixPreview(preview, fixResult);
    if (!fixResult) preview.append(createElement("p", {}, "Nothing here can be migrated automatically."));
    if (manualEdits.length === 0) return;
    preview.append(
      createElement("p", {}, createElement("b", {}, "Manual edits")),
      renderLocationList(manualEdits, ({ offset, length }) => editor.reveal(offset, length)),
    );
  }

  getElementById("preview-migration").addEventListener("click", () =>
    showPreview().catch((error: Error) => showNotice(error.message)),
  );
  applyButton.addEventListener("click", () => pendingChanges && applyChanges(pendingChanges));
  return { clearPreview, updateVisibility };
}
