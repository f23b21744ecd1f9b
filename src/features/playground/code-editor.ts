import { detectSourceKind } from "../../core/analysis/source-kind.ts";
import { getElementById } from "../../ui/dom.ts";
import { openDrafts } from "../../ui/drafts/drafts.ts";
import { enhanceEditor } from "../../ui/editor.ts";
import { pageData } from "./page-data.ts";

/** Language and title detection read only this many characters, since they run on every keystroke. */
const MAX_SCAN_LENGTH = 20_000;
const TITLE_PATTERNS = [
  /<title>([^<]+)/i,
  /\btoolname=["']?([\w.-]+)/i,
  /registerTool\(\s*\{\s*name:\s*["'`]([\w.-]+)/,
];

interface CodeEditorOptions {
  upgradeAfter: Promise<unknown>;
  onEdit(): void;
  /** `isNew` is false for a reopened draft. */
  onOpen(isNew: boolean): void;
}

const detectLanguage = (text: string) =>
  detectSourceKind(text.slice(0, MAX_SCAN_LENGTH)) === "web-page" ? "html" : "javascript";

/** Creates the code editor, and connects it to the user's drafts and the example menu. */
export function createCodeEditor({ upgradeAfter, onEdit, onOpen }: CodeEditorOptions) {
  const examples = new Map(Object.entries(pageData.examples));
  const textarea = getElementById<HTMLTextAreaElement>("script");
  const menu = getElementById<HTMLSelectElement>("example-menu");
  const exampleNotice = getElementById("example-note");
  const editor = enhanceEditor(textarea, { language: "html", upgradeAfter, onChange: handleEdit });

  const drafts = openDrafts<string>({
    utility: "playground",
    container: getElementById("drafts"),
    createDefaultSample: () => ({ value: examples.get("cart.html") ?? "", origin: "cart.html" }),
    getValue: editor.getText,
    getTitle: (text) =>
      TITLE_PATTERNS.map((pattern) => pattern.exec(text.slice(0, MAX_SCAN_LENGTH))?.[1]).find(Boolean),
    showValue(text, isNew) {
      editor.setLanguage(detectLanguage(text));
      editor.setText(text);
      menu.value = drafts.isSample() ? (drafts.getOrigin() ?? "") : "";
      exampleNotice.textContent = "";
      onOpen(isNew);
    },
  });

  function handleEdit() {
    drafts.handleEdit();
    editor.setLanguage(detectLanguage(editor.getText()));
    menu.value = "";
    onEdit();
  }

  function openInitialDraft() {
    const url = new URL(location.href);
    const file = url.searchParams.get("example");
    const example = examples.get(file ?? "");
    // The user may have typed before this script loaded.
    if (textarea.value !== textarea.defaultValue) drafts.start(textarea.value);
    else if (file && example) drafts.startSample(example, file);
    else drafts.resume();
    if (file === null) return;
    if (!example) exampleNotice.textContent = `There is no example named ${file}.`;
    // Remove the parameter, or each reload would reopen the example.
    url.searchParams.delete("example");
    history.replaceState(null, "", url);
  }

  function getLineRange(line: number) {
    // A missing bracket is reported past the last line, so `line` is clamped to the last non-empty line.
    const lines = editor.getText().trimEnd().split("\n").slice(0, line);
    const length = lines.pop()?.length ?? 0;
    return { offset: lines.reduce((sum, text) => sum + text.length + 1, 0), length };
  }

  menu.addEventListener("change", () => drafts.startSample(examples.get(menu.value) ?? "", menu.value));
  return { editor, openInitialDraft, getLineRange, saveDraft: drafts.flush };
}
