import { h } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { fixManifestOrResponse } from "../../core/linter/lint-response.ts";
import type { OpenApiImport } from "../../core/openapi/api.ts";
import { type Editor, enhanceEditor } from "../../ui/editor.ts";
import { createFilePickListener } from "../../ui/file-io.ts";
import { toMessageNodes } from "../../ui/findings.ts";
import { FindingList, FixPreview } from "./checks.tsx";
import type { BuilderForm, OpenApiFile } from "./model/form.ts";
import type { ImportRejection } from "./model/import.ts";
import { importManifestOrResponse, readImportFile } from "./model/import-input.ts";
import type { OperationPicker } from "./operation-picker.tsx";
import { ActionsContext } from "./state.ts";

/** Higher than the limit for a manifest, because OpenAPI documents are larger. */
const MAX_IMPORT_BYTES = 50 * 2 ** 20;
/** All drafts share the local storage quota, which is about five times this. */
const MAX_STORED_FILE_LENGTH = 1_000_000;
const OPENAPI_VERSION_PATTERN = /(?:^\uFEFF?|["'{,])[ \t]*(?:openapi|swagger)["']?\s*:/m;

interface Props {
  /** The open draft, which holds the editor's text and the picker's state. */
  form: BuilderForm;
  /** The form's manifest, as JSON text. */
  formManifestText: string;
  droppedFile: File | undefined;
  onDropHandled(): void;
  onTextChange(text: string, isReplacement?: boolean): void;
  /** `remainingForm` replaces the open draft once `imported` is saved. */
  onImport(imported: BuilderForm, origin: string, remainingForm?: BuilderForm): void;
}

const loadPicker = () =>
  import("./operation-picker.tsx").catch(() => {
    throw new Error("The OpenAPI parser failed to load. Check your connection, and reload.");
  });

export function ImportPanel({ form, formManifestText, droppedFile, onDropHandled, onTextChange, onImport }: Props) {
  const { importInput: text = "", openApiFile } = form;
  const { editForm } = useContext(ActionsContext);
  const textarea = useRef<HTMLTextAreaElement>(null);
  const fileInput = useRef<HTMLInputElement>(null);
  const editor = useRef<Editor | undefined>(undefined);
  const latestProps = useRef({ form, onTextChange, onImport });
  latestProps.current = { form, onTextChange, onImport };
  const pendingImport = useRef<AbortController | undefined>(undefined);
  const [rejection, setRejection] = useState<ImportRejection>();
  const [picker, setPicker] = useState<{ api: OpenApiImport; Component: typeof OperationPicker }>();
  const getEditorText = () => editor.current?.getText() ?? "";
  const rejectImport = (reason: string) => setRejection({ reason, findings: [] });

  /** Discards the state derived from the previous text or file. The selection remains in the draft. */
  function resetImport() {
    pendingImport.current?.abort();
    setRejection(undefined);
    setPicker(undefined);
  }

  function setOpenApiFile(file: OpenApiFile | undefined) {
    if (file || latestProps.current.form.openApiFile) editForm((current) => ({ ...current, openApiFile: file }));
  }

  function closeFile() {
    resetImport();
    setOpenApiFile(undefined);
  }

  useLayoutEffect(() => {
    if (!textarea.current) return;
    const onChange = () => {
      resetImport();
      latestProps.current.onTextChange(getEditorText());
    };
    editor.current ??= enhanceEditor(textarea.current, { language: "json", onChange });
    if (text === getEditorText()) return;
    editor.current.setText(text);
    resetImport();
  }, [text]);
  useLayoutEffect(() => {
    editor.current?.reveal(0, text.length);
    // Restores the picker or the error for a draft that was reopened or sent by another utility.
    if (openApiFile?.text) runImport((signal) => showPicker(openApiFile.text ?? "", signal));
    else if (!openApiFile && text && "reason" in importManifestOrResponse(text)) tryImport(getEditorText());
    return () => pendingImport.current?.abort();
  }, []);
  useEffect(() => {
    if (!droppedFile) return;
    // Both calls render the root synchronously, which Preact does not support inside an effect.
    queueMicrotask(() => {
      onDropHandled();
      tryImport(droppedFile);
    });
  }, [droppedFile]);

  function openManifest(
    manifestText: string,
    origin: string,
    remainingForm?: BuilderForm,
  ): ImportRejection | undefined {
    const result = importManifestOrResponse(manifestText);
    if ("reason" in result) return result;
    // Clears the editor text in the previous draft only if that text is what was imported.
    const isEditorText = manifestText === getEditorText();
    latestProps.current.onImport(
      result,
      origin,
      isEditorText ? { ...latestProps.current.form, importInput: undefined } : remainingForm,
    );
    return undefined;
  }

  function importOperations(manifestText: string) {
    const formWithoutFile = openApiFile && { ...form, openApiFile: undefined, selection: undefined };
    const importRejection = openManifest(manifestText, "OpenAPI import", formWithoutFile);
    if (importRejection) rejectImport(importRejection.findings[0]?.message ?? importRejection.reason);
    else setRejection(undefined);
  }

  /** Returns false if `source` is not an OpenAPI document. */
  async function showPicker(source: string, signal: AbortSignal): Promise<boolean> {
    const { parseOpenApi, OperationPicker: Component } = await loadPicker();
    signal.throwIfAborted();
    const api = parseOpenApi(source);
    if (api) setPicker({ api, Component });
    return Boolean(api);
  }

  /** `signal` aborts when the text changes, another import starts or the panel closes. */
  async function runImport(task: (signal: AbortSignal) => Promise<unknown>) {
    resetImport();
    pendingImport.current = new AbortController();
    const { signal } = pendingImport.current;
    await task(signal).catch((error: Error) => signal.aborted || rejectImport(error.message));
  }

  const tryImport = (source: string | File) =>
    runImport(async (signal) => {
      const isFile = typeof source !== "string";
      setOpenApiFile(undefined);
      if ((isFile ? source.size : source.length) > MAX_IMPORT_BYTES) {
        return rejectImport(`The input exceeds the size limit of ${MAX_IMPORT_BYTES / 2 ** 20} MB.`);
      }
      const content = isFile ? await readImportFile(source, MAX_IMPORT_BYTES) : source;
      signal.throwIfAborted();
      if (OPENAPI_VERSION_PATTERN.test(content) && (await showPicker(content, signal))) {
        const storedText = content.length > MAX_STORED_FILE_LENGTH ? undefined : content;
        return isFile && setOpenApiFile({ name: source.name, text: storedText });
      }
      const importRejection = openManifest(content, isFile ? source.name : "Imported manifest");
      if (!importRejection || !isFile) return setRejection(importRejection);
      // Finding offsets refer to the editor, so load the rejected file into it.
      if (getEditorText()) return latestProps.current.onTextChange(content, true);
      editor.current?.rewrite(content);
      setRejection(openManifest(getEditorText(), source.name));
    });

  const fixResult = useMemo(
    () => (rejection?.findings.some(({ fixable }) => fixable) ? fixManifestOrResponse(getEditorText()) : undefined),
    [rejection],
  );
  function fixAndImport() {
    editor.current?.rewrite(fixResult?.text ?? getEditorText());
    tryImport(getEditorText());
  }
  return (
    <section id="import" class="panel import" aria-label="Import">
      <p class="hint">
        Paste or drop a manifest, its <code>curl -i</code> output, or an OpenAPI 3.0 or 3.1 document in JSON or YAML. It
        opens as a new draft. Nothing is fetched, and nothing leaves your browser.
      </p>
      <div>
        <textarea
          ref={textarea}
          class="editor"
          aria-label="Manifest or OpenAPI document to import"
          spellcheck={false}
        />
      </div>
      <div class="toolbar">
        <button type="button" class="button primary" onClick={() => tryImport(getEditorText())}>
          Import
        </button>
        {fixResult && (
          <button type="button" class="button" onClick={fixAndImport}>
            Apply safe fixes and import
          </button>
        )}
        <button type="button" class="button" onClick={() => fileInput.current?.click()}>
          Open file
        </button>
        <input ref={fileInput} type="file" hidden onChange={createFilePickListener(tryImport)} />
        <button type="button" class="button" onClick={() => onTextChange(formManifestText, true)}>
          Edit the form's manifest here
        </button>
      </div>
      <div role="alert">
        {rejection && <p class="error">Not imported. {toMessageNodes(rejection.reason, h)} Your form is unchanged.</p>}
      </div>
      {fixResult && <FixPreview fixResult={fixResult} />}
      <FindingList
        findings={rejection?.findings ?? []}
        onSelect={({ offset, length }) => editor.current?.reveal(offset, length)}
      />
      {openApiFile && (
        <div class="toolbar">
          <span class="hint">
            File: <code>{openApiFile.name}</code>.
            {openApiFile.text === undefined &&
              " It is too large to store, so open it again after a reload. Your selection is saved."}
          </span>
          <button type="button" class="button" onClick={closeFile}>
            Close file
          </button>
        </div>
      )}
      {picker && (
        <picker.Component
          key={picker.api}
          api={picker.api}
          savedSelection={form.selection}
          onSelect={(selection) => editForm((current) => ({ ...current, selection }))}
          onImport={importOperations}
        />
      )}
    </section>
  );
}
