import { getResponseBody } from "../../core/discovery/curl-output.ts";
import { createWorkerClient } from "../../ui/channel.ts";
import { copyToClipboard } from "../../ui/copy.ts";
import { getElementById, setTextContent } from "../../ui/dom.ts";
import { findDraftTitle, openDrafts, openInUtility } from "../../ui/drafts/drafts.ts";
import { enhanceEditor } from "../../ui/editor.ts";
import { createFilePickListener, downloadFile, listenForFileDrops } from "../../ui/file-io.ts";
import { toEditorMarks } from "../../ui/findings.ts";
import { chooseDownloadName, detectFormat } from "./file-formats.ts";
import { createFixControls } from "./fix-controls.ts";
import { createMigrationControls } from "./migration-controls.ts";
import { showPlaceholder, showReport } from "./results.ts";
import type { ValidatorJobs } from "./worker.ts";
import workerUrl from "./worker.ts?worker&url";

/** The delay grows with `textLength`, because a longer text costs more to copy and validate. */
const getDebounceMs = (textLength: number) => Math.min(textLength / 1000, 350);
const showNotice = (message: string) => getElementById("notice").replaceChildren(message);
const reportRejection = (promise: Promise<unknown>) => promise.catch((error: Error) => showNotice(error.message));

/** Validation runs in a worker, so that a large file does not block typing. */
const { call: callWorker } = createWorkerClient<ValidatorJobs>(
  () => new Worker(workerUrl, { type: "module" }),
  "The validator failed to load. Reload the page.",
);
const editor = enhanceEditor(getElementById("text"), {
  language: "json",
  onChange: handleEdit,
  upgradeAfter: callWorker("validate", ""),
});
const fixControls = createFixControls(editor, showNotice);
const migrationControls = createMigrationControls(editor, {
  migrate: (text) => callWorker("migrate", text),
  applyChanges: fixControls.applyChanges,
  showNotice,
});

/** Incremented on each text change, to discard results for an earlier text. */
let revision = 0;
let debounceTimer: number | undefined;
let validatedLength = 0;
let validatedLanguage: string | undefined;
/** The editor normalizes line endings to `\n`. Drafts and downloads use the opened file's line endings. */
let lineEnding = "\n";

const getFileText = () => editor.getText().replaceAll("\n", lineEnding);

const drafts = openDrafts<string>({
  utility: "validator",
  container: getElementById("drafts"),
  createDefaultSample: () => ({ value: "" }),
  getValue: getFileText,
  getTitle: (text) => findDraftTitle(text) ?? text.slice(0, 200).replace(/\s+/g, " "),
  showValue(text, isNew) {
    lineEnding = getResponseBody(text).includes("\r\n") ? "\r\n" : "\n";
    editor.setText(text);
    validatedLanguage = undefined;
    invalidateResults();
    fixControls.showFixes(undefined);
    void reportRejection(validateText(isNew && !drafts.isSample()));
  },
});

/** Skips empty text unless `isFile` is true, because an empty file is an error. */
async function validateText(isFile = false): Promise<void> {
  const requestRevision = revision;
  const text = editor.getText();
  const { language, utility } = detectFormat(text);
  validatedLength = text.length;
  editor.setLanguage(language);
  migrationControls.updateVisibility();
  setTextContent(getElementById("open-in-utility"), `Open in ${utility}`);
  if (!isFile && !text.trim()) {
    fixControls.showFixes(undefined);
    editor.setMarks([]);
    return showPlaceholder("empty");
  }
  // Clears the result for the previous draft or language while a parser loads.
  if (language !== validatedLanguage) showPlaceholder("checking");
  const report = await callWorker("validate", text).catch((error) => {
    if (requestRevision === revision) showPlaceholder("failed");
    throw error;
  });
  if (requestRevision !== revision) return;
  validatedLanguage = language;
  showReport(report, report.isResponse ? "This response's body" : "This", ({ offset, length }) =>
    editor.reveal(offset, length),
  );
  editor.setMarks(toEditorMarks(report.findings));
  const fixResult = report.findings.some(({ fixable }) => fixable) ? await callWorker("fix", text) : undefined;
  if (requestRevision === revision) fixControls.showFixes(fixResult);
}

function invalidateResults(): void {
  revision++;
  clearTimeout(debounceTimer);
  fixControls.invalidateFixes();
  migrationControls.clearPreview();
  showNotice("");
}

function handleEdit(): void {
  drafts.handleEdit();
  invalidateResults();
  debounceTimer = window.setTimeout(() => reportRejection(validateText()), getDebounceMs(validatedLength));
}

async function openFile(file: File): Promise<void> {
  const text = await callWorker("decodeFile", file);
  if (typeof text === "string") {
    drafts.start(text, file.name);
    return showNotice(`Opened ${file.name}.`);
  }
  invalidateResults();
  fixControls.showFixes(undefined);
  showReport(text, file.name);
  showNotice(`${file.name} was not opened, and the editor is unchanged.`);
}

async function openSample(query: string): Promise<void> {
  const { findSample } = await import("./samples.ts");
  const text = findSample(new URLSearchParams(query));
  if (text === undefined) throw new Error(`No sample matches the query "${query}".`);
  drafts.startSample(text, "Sample");
}

async function sendToUtility(): Promise<void> {
  const text = getResponseBody(editor.getText());
  const { utility } = detectFormat(text);
  if (!text.trim()) throw new Error(`Cannot open the ${utility}: the editor is empty.`);
  if (await callWorker("containsSecret", text))
    throw new Error(`Remove the secret first: the ${utility}'s drafts persist after this tab closes.`);
  openInUtility(utility, text, "From the validator");
}

const openAndReportErrors = (file: File) => reportRejection(openFile(file));
listenForFileDrops(getElementById("source"), openAndReportErrors);
getElementById("file").addEventListener("change", createFilePickListener(openAndReportErrors));
getElementById("open-file").addEventListener("click", () => getElementById("file").click());
getElementById("new").addEventListener("click", () => drafts.startSample(""));
getElementById("copy").addEventListener("click", () =>
  copyToClipboard(getElementById("copy"), getResponseBody(getFileText())),
);
getElementById("download").addEventListener("click", () => {
  const text = getFileText();
  const body = getResponseBody(text);
  downloadFile(chooseDownloadName(body, body === text ? drafts.getOrigin() : undefined), body);
});
getElementById("open-in-utility").addEventListener("click", () => reportRejection(sendToUtility()));
getElementById("findings").addEventListener("click", (event) => {
  if (!(event.target as Element).matches('a[href$="/builder/#import"]')) return;
  event.preventDefault();
  void reportRejection(sendToUtility());
});
for (const button of document.querySelectorAll<HTMLElement>("[data-sample]")) {
  button.addEventListener("click", () => reportRejection(openSample(button.dataset.sample ?? "")));
}

// The user can type in the textarea before this script runs.
if (editor.getText()) drafts.start(editor.getText());
else drafts.resume();

const query = location.search;
if (/[?&](example|rule)=/.test(query)) {
  // Removes the query, so that a reload restores the user's edits instead of the example.
  history.replaceState(null, "", location.pathname + location.hash);
  void reportRejection(openSample(query));
}
