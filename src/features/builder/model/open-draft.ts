import { type BuilderForm, buildManifest, createBlankForm } from "./form.ts";
import { importManifest } from "./import.ts";
import { deserializeForm, type StoredForm } from "./stored-form.ts";

const createFormWithImportInput = (importInput: string): BuilderForm => ({ ...createBlankForm(), importInput });

/**
 * Opens a stored form, or text sent by another utility. A value that the form cannot represent opens in the import
 * editor.
 */
export function openDraft(value: StoredForm | string): BuilderForm {
  if (typeof value === "string") {
    const imported = importManifest(value);
    return "reason" in imported ? createFormWithImportInput(value) : imported;
  }
  try {
    // A corrupt draft throws here instead of during rendering.
    const form = deserializeForm(value);
    if (buildManifest(form)) return form;
  } catch {}
  return createFormWithImportInput(JSON.stringify(value, null, 2));
}
