// Imports no parser, so that a page can detect the kind of its input before it loads one.

export type SourceKind = "web-page" | "script";

const MARKUP_FILE = /\.(html?|vue|svelte|astro)$/i;
const SCRIPT_FILE = /\.([cm]?[jt]s|[jt]sx)$/i;
/** Type declarations are never executed, and a test's mock of the API must not be reported as a shim. */
const NON_PRODUCTION_FILE = /\.d\.[cm]?ts$|\.(test|spec|stories)\.\w+$/i;

/** Whether a file that is found while scanning a directory should be analyzed. */
export const isSourceFile = (name: string): boolean =>
  getKindFromFileName(name) !== undefined && !NON_PRODUCTION_FILE.test(name);

export const getKindFromFileName = (name: string): SourceKind | undefined =>
  MARKUP_FILE.test(name) ? "web-page" : SCRIPT_FILE.test(name) ? "script" : undefined;

const COMMENT = String.raw`\/\/.*|\/\*[^]*?\*\/`;
const LEADING_TRIVIA = new RegExp(String.raw`^(?:\s+|${COMMENT}|\x60{3}.*)`);
const STATEMENT_START =
  /^(?:(?:import|export|const|let|var|function|async|await|class|interface|declare|void)\s|(?:if|for|try|function)\s*[({]|type \w+ ?=|["']use |[;!(]|[\w$]+(?:\??\.[\w$]+)*\s*\(|(?:window|document|navigator|globalThis|self)\??[.[])/;

/** Returns undefined for text that the manifest validator handles: JSON, an HTTP response, or prose. */
export function detectSourceKind(text: string): SourceKind | undefined {
  let content = text;
  for (let trivia = LEADING_TRIVIA.exec(content); trivia; trivia = LEADING_TRIVIA.exec(content))
    content = content.slice(trivia[0].length);
  if (/^<[a-z!?%]/i.test(content) || /^---\r?\n[\s\S]*?\n---\s*</.test(content)) return "web-page";
  if (STATEMENT_START.test(content)) return "script";
  if (/^(?:\{\s*["“'}]|\[|HTTP\/|[$*>] |curl )/.test(content)) return undefined;
  if (/<(?:form|script)[\s>]/i.test(content)) return "web-page";
  return /\.(modelContext|toolManager)\b|\.registerTool\(/.test(content) ? "script" : undefined;
}
