import { useContext } from "preact/hooks";
import { formatCount } from "../../core/text/format-count.ts";
import type { FormReview } from "./model/review.ts";
import { ActionsContext, type BuilderState } from "./state.ts";

const formatNonzeroCount = (count: number, noun: string) => (count === 0 ? [] : [formatCount(count, noun)]);

interface Props {
  review: FormReview;
  state: BuilderState;
}

/** Shows the diagnostic counts and the undo controls. Sticky, because the form can be longer than the viewport. */
export function StatusBar({ review: { errorCount, warningCount }, state: { steps, redoStack } }: Props) {
  const { undo, redo } = useContext(ActionsContext);
  const summary =
    [...formatNonzeroCount(errorCount, "error"), ...formatNonzeroCount(warningCount, "warning")].join(", ") || "Valid";
  const lastStep = steps.at(-1);
  const lastUndone = redoStack.at(-1)?.step;
  return (
    <section class="status-bar" aria-label="Status">
      <p role="status">
        <a href="#checks" class={`status-link ${errorCount > 0 ? "error" : warningCount > 0 ? "warning" : "ok"}`}>
          {summary}
        </a>
      </p>
      <div class="undo-controls">
        <p role="status">{lastUndone ? `Undone: ${lastUndone.label}` : lastStep?.label}</p>
        {lastStep && (
          <button type="button" class="text-button" aria-label={`Undo: ${lastStep.label}`} onClick={undo}>
            Undo
          </button>
        )}
        {lastUndone && (
          <button type="button" class="text-button" onClick={redo}>
            Redo
          </button>
        )}
      </div>
      <a href="#run-it" class="button primary">
        Run it
      </a>
    </section>
  );
}
