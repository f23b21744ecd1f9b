import { render } from "preact";
import { parseJsonTree, type TreeObject } from "../../core/json/tree.ts";
import { getElementById } from "../../ui/dom.ts";
import { findDraftTitle, openDrafts } from "../../ui/drafts/drafts.ts";
import { listenForFileDrops } from "../../ui/file-io.ts";
import { Builder } from "./builder.tsx";
import { createFormFromManifest } from "./model/form.ts";
import { openDraft } from "./model/open-draft.ts";
import { getStoredSiteName, type StoredForm, serializeForm } from "./model/stored-form.ts";
import { ActionsContext, type BuilderState, createActions, createBuilderState } from "./state.ts";

/** `sample` is the manifest shown when there are no drafts. */
export function mountBuilder(container: Element, sample: string): void {
  const createSampleForm = () => createFormFromManifest(parseJsonTree(sample) as TreeObject);
  let state: BuilderState;
  /** The `key` of `Builder`. Incrementing it resets each control's state and native undo history for another draft. */
  let draftKey = 0;
  let droppedFile: File | undefined;

  const drafts = openDrafts<StoredForm | string>({
    utility: "builder",
    container: getElementById("drafts"),
    createDefaultSample: () => ({ value: serializeForm(createSampleForm()) }),
    getValue: () => serializeForm(state.form),
    getTitle: (value) => (typeof value === "string" ? findDraftTitle(value) : getStoredSiteName(value)),
    showValue(value) {
      state = createBuilderState(openDraft(value));
      draftKey++;
      renderBuilder();
    },
  });

  const actions = createActions((update) => {
    const previousState = state;
    state = update(state);
    if (state.form !== previousState.form) drafts.handleEdit();
    renderBuilder();
    if (state.focusRequest && state.focusRequest !== previousState.focusRequest)
      document.getElementById(state.focusRequest.id)?.focus();
  });

  function renderBuilder(): void {
    const builder = (
      <Builder
        key={draftKey}
        state={state}
        drafts={drafts}
        createSampleForm={createSampleForm}
        droppedFile={droppedFile}
        onDropHandled={() => setDroppedFile(undefined)}
        isImportInitiallyOpen={draftKey === 1 && location.hash === "#import"}
      />
    );
    render(<ActionsContext.Provider value={actions}>{builder}</ActionsContext.Provider>, container);
  }

  function setDroppedFile(file: File | undefined): void {
    droppedFile = file;
    renderBuilder();
  }

  drafts.resume();
  listenForFileDrops(container, setDroppedFile);
}
