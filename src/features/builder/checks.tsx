import { h } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FixResult } from "../../core/diagnostics/apply-fixes.ts";
import type { Finding } from "../../core/diagnostics/finding.ts";
import { parsePointer } from "../../core/json/pointer.ts";
import { fixManifest } from "../../core/linter/fix-manifest.ts";
import { openInUtility } from "../../ui/drafts/drafts.ts";
import { renderFindings, type SelectLocation, toMessageNodes } from "../../ui/findings.ts";
import { renderFixPreview } from "../../ui/fix-preview.ts";
import type { BuilderForm } from "./model/form.ts";
import { findControlId } from "./model/form-diagnostics.ts";
import { importManifest } from "./model/import.ts";
import type { FormReview } from "./model/review.ts";
import { ActionsContext } from "./state.ts";

const MAX_VISIBLE_WARNING_COUNT = 20;

export function FindingList({ findings, onSelect }: { findings: Finding[]; onSelect: SelectLocation }) {
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (container.current) renderFindings(container.current, findings, onSelect);
  }, [findings]);
  return <div ref={container} />;
}

export function FixPreview({ fixResult }: { fixResult: FixResult }) {
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (container.current) renderFixPreview(container.current, fixResult);
  }, [fixResult]);
  return <div ref={container} />;
}

interface Props {
  review: FormReview;
  /** True while the debounced review of a large form is out of date. */
  isStale: boolean;
  onFixed(form: BuilderForm): void;
}

export function Checks({ review: { form, text, findings, formWarnings }, isStale, onFixed }: Props) {
  const { focusControl } = useContext(ActionsContext);
  const [errorMessage, setErrorMessage] = useState("");
  const fixResult = useMemo(() => (findings.some(({ fixable }) => fixable) ? fixManifest(text) : undefined), [text]);
  function applyFixes() {
    const importResult = importManifest(fixResult?.text ?? text);
    if ("reason" in importResult) setErrorMessage(`Fixes not applied. ${importResult.reason}`);
    else onFixed(importResult);
  }
  function openInValidator() {
    try {
      openInUtility("validator", text, "From the builder");
    } catch (error) {
      setErrorMessage((error as Error).message);
    }
  }
  return (
    <section class="checks" aria-labelledby="checks">
      <h2 id="checks" tabIndex={-1}>
        Checks
      </h2>
      {findings.length + formWarnings.length === 0 && <p class="hint">No errors or warnings.</p>}
      <div class="toolbar">
        {fixResult && (
          <button type="button" class="button" disabled={isStale} onClick={applyFixes}>
            Apply safe fixes
          </button>
        )}
        <button type="button" class="button" disabled={isStale} onClick={openInValidator}>
          Open in validator
        </button>
        <p class="warning" role="alert">
          {errorMessage}
        </p>
      </div>
      {fixResult && <FixPreview fixResult={fixResult} />}
      <FindingList
        findings={findings}
        onSelect={({ pointer }) => focusControl(findControlId(form, parsePointer(pointer)))}
      />
      {formWarnings.length > 0 && (
        <ul class="findings">
          {formWarnings.slice(0, MAX_VISIBLE_WARNING_COUNT).map(({ id, message }) => (
            <li key={id + message} class="finding warning">
              <div class="finding-head">
                <strong class="finding-severity">Warning</strong>
                <button type="button" class="finding-location" onClick={() => focusControl(id)}>
                  <span class="finding-line">Go to the field</span>
                </button>
              </div>
              <p class="finding-message">{toMessageNodes(message, h)}</p>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
