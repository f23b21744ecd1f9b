import { installWebMCP } from "@w3c/webmcp-polyfill";
import { render } from "preact";
import { getElementById } from "../../ui/dom.ts";
import { toEditorMarks } from "../../ui/findings.ts";
import { type ActivityLogger, createActivityLog } from "./activity-log.tsx";
import type { ToolCaller } from "./agent/call-form.tsx";
import { ToolList } from "./agent/tool-list.tsx";
import { createApiMenu } from "./api-menu.ts";
import { createCodeEditor } from "./code-editor.ts";
import { createLintPanel } from "./lint-panel.ts";
import { SELECT_LINE_EVENT } from "./notice.tsx";
import { type Run, startRun } from "./run.ts";
import { RunStatus } from "./status.tsx";
import type { StoreCondition } from "./store/conditions.ts";
import { createStoreRequestHandler } from "./store/network.ts";

const isNative = Boolean(document.modelContext);
installWebMCP();
const context = document.modelContext;
const activityLog = createActivityLog(getElementById("activity"));
const caller: ToolCaller | undefined = context && { isNative, log: activityLog.log };
const initialRunReady = Promise.withResolvers<void>();

let run: Run | undefined;
/** Why the editor's current code is not running. */
let notRunningReason: string | undefined;
let displayedError: Run["error"];

const getApi = createApiMenu(() => {
  renderImplementation();
  // A restored draft has no run, and still waits for Run.
  if (run) runCode();
});
const codeEditor = createCodeEditor({
  upgradeAfter: initialRunReady.promise,
  onEdit() {
    lintPanel.scheduleLint();
    if (context) notRunningReason = "Edited. Press Run to apply.";
    renderRun();
  },
  onOpen(isNew) {
    // A reopened draft never runs automatically: it may be the code that hung the page and forced the reload.
    if (isNew) return runCode();
    resetRun("Draft restored. Press Run.");
  },
});
const lintPanel = createLintPanel(codeEditor.editor, {
  startAfter: initialRunReady.promise,
  onChange: updateEditorMarks,
  onFixed: runCode,
});

/** Selects the text that names the implementation in use. */
function renderImplementation() {
  const implementations = {
    chrome: isNative ? "native" : "polyfill",
    draft: "toolManager" in window ? "draft-native" : "draft-model",
    minimal: "minimal",
  };
  getElementById("playground").dataset.api = context ? implementations[getApi()] : "insecure";
}

function renderRun() {
  if (run?.phase !== "starting" || run.isUnresponsive) initialRunReady.resolve();
  getElementById("stop").ariaDisabled = String(!run || run.phase === "stopped");
  render(
    <RunStatus run={run} notRunningReason={notRunningReason} findings={lintPanel.getFindings()} />,
    getElementById("status"),
  );
  render(caller && run && <ToolList key={run} run={run} caller={caller} />, getElementById("tools"));
}

function updateEditorMarks() {
  const { text = "", line } = (!notRunningReason && run?.error) || {};
  const errorMarks = line ? [{ ...codeEditor.getLineRange(line), severity: "error" as const, message: text }] : [];
  codeEditor.editor.setMarks([...toEditorMarks(lintPanel.getFindings()), ...errorMarks]);
  renderRun();
}

function handleRunChange() {
  if (run?.error === displayedError) return renderRun();
  displayedError = run?.error;
  updateEditorMarks();
  if (displayedError && !notRunningReason) getElementById("status").scrollIntoView({ block: "nearest" });
}

/** Stops the current run. Starts a new run unless `reason`, a status message, is given. */
function resetRun(reason?: string) {
  run?.stopRun();
  activityLog.clearEntries();
  notRunningReason = context ? reason : "Code cannot run on this page.";
  run = undefined;
  if (context && !reason) {
    const log: ActivityLogger = (...entry) => newRun === run && activityLog.log(...entry);
    const handleStoreRequest = createStoreRequestHandler(
      () => getElementById<HTMLSelectElement>("store-condition").value as StoreCondition,
      log,
    );
    const newRun = startRun(codeEditor.editor.getText(), {
      api: getApi(),
      context,
      handleStoreRequest,
      log,
      onChange: handleRunChange,
    });
    run = newRun;
  }
  lintPanel.lintImmediately();
}

function runCode() {
  codeEditor.saveDraft();
  resetRun(codeEditor.editor.getText().trim() ? undefined : "Paste a script or a whole HTML page, and press Run.");
}

function runOnShortcut(event: KeyboardEvent) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  runCode();
}

getElementById("run").addEventListener("click", runCode);
getElementById("stop").addEventListener("click", () => run?.stopRun());
getElementById("clear").addEventListener("click", activityLog.clearEntries);
// Uses the capture phase, because the editor has its own binding for this shortcut.
getElementById("code-pane").addEventListener("keydown", runOnShortcut, { capture: true });
addEventListener(SELECT_LINE_EVENT, (event) => {
  const { offset, length } = codeEditor.getLineRange((event as CustomEvent<number>).detail);
  codeEditor.editor.reveal(offset, length);
});

renderImplementation();
getElementById("run").ariaDisabled = String(!context);
codeEditor.openInitialDraft();

if (context && caller && isNative && "respondWith" in SubmitEvent.prototype) {
  initialRunReady.promise.then(async () => (await import("./form-demo.tsx")).startFormDemo(context, caller));
}
