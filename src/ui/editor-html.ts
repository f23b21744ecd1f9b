import { javascriptLanguage } from "@codemirror/lang-javascript";
import { LRLanguage } from "@codemirror/language";
import { configureNesting, parser } from "@lezer/html";

/** Uses only the grammar, because CodeMirror's HTML package also bundles CSS support and completion data. */
export const htmlLanguage = LRLanguage.define({
  parser: parser.configure({ wrap: configureNesting([{ tag: "script", parser: javascriptLanguage.parser }]) }),
});
