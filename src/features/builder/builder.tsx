import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import type { Drafts } from "../../ui/drafts/drafts.ts";
import { Checks } from "./checks.tsx";
import { AuthSection } from "./form/auth.tsx";
import { DiagnosticsContext } from "./form/field.tsx";
import { SiteSection } from "./form/site.tsx";
import { ToolsSection } from "./form/tools.tsx";
import { createLazyComponent } from "./lazy.tsx";
import { type BuilderForm, createBlankForm } from "./model/form.ts";
import { type FormReview, reviewForm } from "./model/review.ts";
import { type StoredForm, serializeForm } from "./model/stored-form.ts";
import { FilesPane } from "./output/files.tsx";
import { ActionsContext, type BuilderState } from "./state.ts";
import { StatusBar } from "./status-bar.tsx";

const ImportPanel = createLazyComponent(() => import("./import-panel.tsx").then((module) => module.ImportPanel));
const RunInstructions = createLazyComponent(() =>
  import("./output/run-instructions.tsx").then((module) => module.RunInstructions),
);

const MAX_UNDEBOUNCED_TOOL_COUNT = 30;
const REVIEW_DEBOUNCE_MS = 250;

/** Reviews a small form on every keystroke, and debounces the review of a large one. */
function useReview(form: BuilderForm): FormReview {
  const [debouncedForm, setDebouncedForm] = useState(form);
  useEffect(() => {
    const timer = setTimeout(() => setDebouncedForm(form), REVIEW_DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [form]);
  const hasSameToolList =
    form.tools.length === debouncedForm.tools.length && form.tools[0]?.id === debouncedForm.tools[0]?.id;
  const reviewedForm = hasSameToolList && form.tools.length > MAX_UNDEBOUNCED_TOOL_COUNT ? debouncedForm : form;
  return useMemo(() => reviewForm(reviewedForm), [reviewedForm.source, reviewedForm.tools]);
}

interface Props {
  state: BuilderState;
  drafts: Drafts<StoredForm | string>;
  createSampleForm(): BuilderForm;
  isImportInitiallyOpen: boolean;
  droppedFile: File | undefined;
  onDropHandled(): void;
}

export function Builder({ state, drafts, createSampleForm, isImportInitiallyOpen, droppedFile, onDropHandled }: Props) {
  const { editForm, focusControl } = useContext(ActionsContext);
  const { form } = state;
  const review = useReview(form);
  const [isImporting, setImporting] = useState(isImportInitiallyOpen || Boolean(form.importInput || form.openApiFile));
  if (droppedFile && !isImporting) setImporting(true);
  const filesPane = useMemo(() => <FilesPane review={review} />, [review]);
  const runInstructions = useMemo(() => <RunInstructions review={review} />, [review]);

  function openSampleForm(nextForm: BuilderForm) {
    drafts.startSample(serializeForm(nextForm));
    focusControl("site/name");
  }
  function openImportedForm(nextForm: BuilderForm, origin: string, remainingForm?: BuilderForm) {
    setImporting(false);
    drafts.start(serializeForm(nextForm), origin, remainingForm && serializeForm(remainingForm));
    focusControl("site/name");
  }
  function openFixedForm(nextForm: BuilderForm) {
    drafts.start(serializeForm(nextForm), "With safe fixes");
    focusControl("checks");
  }
  /** If `isReplacement` is true and the import editor has text, opens a new draft instead of overwriting that text. */
  function setImportInput(text: string, isReplacement = false) {
    const applyText = (current: BuilderForm): BuilderForm => ({
      ...current,
      importInput: text || undefined,
      openApiFile: undefined,
    });
    if (isReplacement && form.importInput) drafts.start(serializeForm(applyText(form)));
    else editForm(applyText);
  }
  return (
    <>
      <div class="toolbar start">
        <span class="hint">Start from</span>
        <button type="button" class="button" onClick={() => openSampleForm(createBlankForm())}>
          Blank
        </button>
        <button type="button" class="button" onClick={() => openSampleForm(createSampleForm())}>
          Full Test Store
        </button>
        <button type="button" class="button" aria-expanded={isImporting} onClick={() => setImporting(!isImporting)}>
          Manifest or OpenAPI
        </button>
      </div>
      {isImporting && (
        <ImportPanel
          form={form}
          formManifestText={review.text}
          droppedFile={droppedFile}
          onDropHandled={onDropHandled}
          onTextChange={setImportInput}
          onImport={openImportedForm}
        />
      )}
      <div class="workspace">
        <div class="form">
          <DiagnosticsContext.Provider value={review.diagnosticsByControl}>
            <SiteSection form={form} />
            <AuthSection form={form} />
            <ToolsSection form={form} openToolIds={state.openToolIds} severities={review.severities} />
          </DiagnosticsContext.Provider>
          <Checks
            review={review}
            isStale={review.form.source !== form.source || review.form.tools !== form.tools}
            onFixed={openFixedForm}
          />
          <StatusBar review={review} state={state} />
        </div>
        {filesPane}
      </div>
      {runInstructions}
    </>
  );
}
