import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, type Language } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { editorTheme } from "./editor-theme.ts";
import type { Editor, EditorLanguage } from "./editor-types.ts";

const languageLoaders: Record<EditorLanguage, () => Promise<Language>> = {
  json: () => import("@codemirror/lang-json").then(({ jsonLanguage }) => jsonLanguage),
  javascript: () => import("@codemirror/lang-javascript").then(({ javascriptLanguage }) => javascriptLanguage),
  html: () => import("./editor-html.ts").then(({ htmlLanguage }) => htmlLanguage),
};

/** Replaces the selection manually. Chromium would copy its color to a `style` attribute, which the CSP blocks. */
function replaceSelectionOnInput({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

const baseExtensions = [
  editorTheme,
  lineNumbers(),
  history(),
  indentOnInput(),
  bracketMatching(),
  highlightSpecialChars(),
  EditorView.lineWrapping,
  EditorState.tabSize.of(2),
  // Tab is not bound, so that it moves focus out of the editor.
  keymap.of([...defaultKeymap, ...historyKeymap]),
  EditorView.domEventHandlers({
    beforeinput: replaceSelectionOnInput,
    // The page handles dropped files. CodeMirror would insert their content into the text.
    drop: (event) => Boolean(event.dataTransfer?.files.length),
  }),
];

const languageCompartment = new Compartment();

/** Replaces `textarea` with CodeMirror synchronously, so that no keystroke is lost. */
export function replaceTextarea(textarea: HTMLTextAreaElement, doc: string, onChange: () => void): Editor {
  const { selectionStart: start, selectionEnd: end, selectionDirection, scrollTop, labels } = textarea;
  const hadFocus = document.activeElement === textarea;
  const host = document.createElement("div");
  host.className = textarea.className;
  host.style.height = textarea.style.height;
  textarea.after(host);
  textarea.hidden = true;

  const extensions = [
    baseExtensions,
    EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    textarea.placeholder ? placeholder(textarea.placeholder) : [],
    EditorView.contentAttributes.of({
      "aria-label": textarea.ariaLabel ?? labels[0]?.textContent.trim() ?? "",
      tabindex: "0",
    }),
  ];
  const view = new EditorView({
    // In a shadow root CodeMirror uses adopted stylesheets. In the document it would need an inline style element.
    parent: host.attachShadow({ mode: "open" }),
    doc,
    selection: selectionDirection === "backward" ? { anchor: end, head: start } : { anchor: start, head: end },
    extensions: [extensions, languageCompartment.of([])],
  });
  view.contentDOM.ariaDescribedByElements = textarea.ariaDescribedByElements;
  for (const label of labels) label.addEventListener("click", () => view.focus());
  // Outside the shadow root the event target is a div, so typing would trigger the page's single-key shortcuts.
  host.addEventListener("keydown", (event) => {
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
  if (hadFocus) view.focus();
  view.scrollDOM.scrollTop = scrollTop;
  return createEditorAdapter(view, extensions);
}

function createEditorAdapter(view: EditorView, extensions: Extension): Editor {
  let requestedLanguage: EditorLanguage | undefined;
  const clampRange = (offset: number, length: number) => ({
    from: Math.min(offset, view.state.doc.length),
    to: Math.min(offset + length, view.state.doc.length),
  });
  /** Forces a measurement. With a stale scroll position, CodeMirror can render all of a very long line. */
  function scrollToTop() {
    view.scrollDOM.scrollTop = 0;
    view.requestMeasure();
    view.lineBlockAtHeight(0);
  }
  return {
    getText: () => view.state.doc.toString(),
    setText(doc) {
      scrollToTop();
      const language = languageCompartment.of(languageCompartment.get(view.state) ?? []);
      view.setState(EditorState.create({ doc, extensions: [extensions, language] }));
    },
    rewrite(text) {
      scrollToTop();
      view.dispatch(setDiagnostics(view.state, []), {
        changes: { from: 0, to: view.state.doc.length, insert: text },
        selection: { anchor: 0 },
        annotations: isolateHistory.of("full"),
      });
    },
    setLanguage(name) {
      if (name === requestedLanguage) return;
      requestedLanguage = name;
      languageLoaders[name]().then(
        (language) =>
          name === requestedLanguage && view.dispatch({ effects: languageCompartment.reconfigure(language) }),
        (error) => console.warn("Syntax highlighting failed to load.", error),
      );
    },
    reveal(offset, length) {
      const { from, to } = clampRange(offset, length);
      view.dispatch({
        selection: { anchor: from, head: to },
        effects: EditorView.scrollIntoView(from, { y: "center" }),
      });
      view.focus();
    },
    setMarks(marks) {
      const diagnostics = marks.map(({ offset, length, severity, message }) => ({
        ...clampRange(offset, length),
        severity,
        message,
      }));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
  };
}
