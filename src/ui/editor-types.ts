export type EditorLanguage = "json" | "javascript" | "html";

export interface EditorMark {
  offset: number;
  length: number;
  severity: "error" | "warning";
  message: string;
}

/** Offsets refer to `getText()`, whose line endings are always `\n`. */
export interface Editor {
  getText(): string;
  /** Replaces the text, and clears the undo history and the marks. Does not call `onChange`. */
  setText(text: string): void;
  /** Replaces the text as one undoable edit, and calls `onChange`. */
  rewrite(text: string): void;
  setLanguage(language: EditorLanguage): void;
  /** Selects a range, scrolls to it and focuses the editor. */
  reveal(offset: number, length: number): void;
  setMarks(marks: readonly EditorMark[]): void;
}

export interface EditorOptions {
  language: EditorLanguage;
  /** Called after each user edit, without the text: serializing a large document on every keystroke is slow. */
  onChange(): void;
  /** Delays CodeMirror's download until this promise settles, so that it does not compete with critical requests. */
  upgradeAfter?: Promise<unknown>;
}
