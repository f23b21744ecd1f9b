import { createContext } from "preact";
import { isRepeatClick } from "../../ui/dom.ts";
import type { BuilderForm } from "./model/form.ts";

export type FormUpdate = (form: BuilderForm) => BuilderForm;

/** Converts an update of one nested value into an update of the whole form. */
export type Lens<T> = (update: (value: T) => T) => FormUpdate;

/** A destructive change. `revert` preserves the edits made after `apply`. */
export interface UndoStep {
  /** Such as `Removed tool check_stock`. */
  label: string;
  apply: FormUpdate;
  revert: FormUpdate;
  focusId: string;
  focusIdAfterUndo: string;
}

/** The editing state of the open draft. Opening another draft resets it. */
export interface BuilderState {
  form: BuilderForm;
  steps: UndoStep[];
  /** Undone steps, most recent last. The next edit clears it. */
  redoStack: { form: BuilderForm; step: UndoStep }[];
  openToolIds: string[];
  /** A new object for each request, so that the same control can be focused twice in a row. */
  focusRequest?: { id: string };
}

const MAX_UNDO_STEP_COUNT = 100;

export const createBuilderState = (form: BuilderForm): BuilderState => ({
  form,
  steps: [],
  redoStack: [],
  openToolIds: form.tools.slice(0, 1).map(({ id }) => id),
});

/** Also expands the control's tool, whose id is the first segment of the control's id. */
function requestFocus(state: BuilderState, id: string | undefined): BuilderState {
  if (!id) return state;
  const [toolId = "", childId] = id.split("/");
  return { ...state, focusRequest: { id }, openToolIds: childId ? [...state.openToolIds, toolId] : state.openToolIds };
}

const pushStep = (
  state: BuilderState,
  step: UndoStep,
  form: BuilderForm,
  redoStack: BuilderState["redoStack"],
): BuilderState =>
  requestFocus({ ...state, form, steps: [...state.steps.slice(-MAX_UNDO_STEP_COUNT), step], redoStack }, step.focusId);

function undoStep(state: BuilderState): BuilderState {
  const { form, steps, redoStack } = state;
  const step = steps.at(-1);
  if (!step) return state;
  const reverted = {
    ...state,
    form: step.revert(form),
    steps: steps.slice(0, -1),
    redoStack: [...redoStack, { form, step }],
  };
  return requestFocus(reverted, step.focusIdAfterUndo);
}

function redoStep(state: BuilderState): BuilderState {
  const lastUndone = state.redoStack.at(-1);
  return lastUndone ? pushStep(state, lastUndone.step, lastUndone.form, state.redoStack.slice(0, -1)) : state;
}

export function createActions(updateState: (update: (state: BuilderState) => BuilderState) => void) {
  const applyUndoableStep = (step: UndoStep) =>
    updateState((state) => pushStep(state, step, step.apply(state.form), []));
  return {
    editForm: (update: FormUpdate, focusId?: string) =>
      updateState((state) => requestFocus({ ...state, form: update(state.form), redoStack: [] }, focusId)),
    applyUndoableStep,
    /** Ignores the second click of a double click, which would hit the next item's Remove button. */
    removeItem: (event: MouseEvent, step: UndoStep) => isRepeatClick(event) || applyUndoableStep(step),
    undo: () => updateState(undoStep),
    redo: () => updateState(redoStep),
    focusControl: (id: string) => updateState((state) => requestFocus(state, id)),
    setToolOpen: (toolId: string, isOpen: boolean) =>
      updateState((state) => {
        const others = state.openToolIds.filter((id) => id !== toolId);
        return { ...state, openToolIds: isOpen ? [...others, toolId] : others };
      }),
  };
}

export const ActionsContext = createContext({} as ReturnType<typeof createActions>);

/** Returns `apply` and `revert` for removing `item` from an array at `index`. */
export function createRemovalStep<T>(arrayLens: Lens<T[]>, index: number, item: T): Pick<UndoStep, "apply" | "revert"> {
  return {
    apply: arrayLens((items) => items.toSpliced(index, 1)),
    revert: arrayLens((items) => items.toSpliced(index, 0, item)),
  };
}

export function createItemLens<T extends { id: string }>(arrayLens: Lens<T[]>, id: string): Lens<T> {
  return (update) => arrayLens((items) => items.map((item) => (item.id === id ? update(item) : item)));
}

export function createFieldLens<T, K extends keyof T>(parentLens: Lens<T>, key: K): Lens<T[K]> {
  return (update) => parentLens((value) => ({ ...value, [key]: update(value[key]) }));
}
