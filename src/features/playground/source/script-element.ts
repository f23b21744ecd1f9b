import { SCRIPT_NAME } from "../sandbox/protocol.ts";

/**
 * Returns script attributes that load `code` from a data URL, padded to start at `line`. Errors in an inline script of
 * a written document have script-relative line numbers, and WebKit hides their details, as Firefox does without
 * `crossorigin`. Chromium runs a data URL script at the same point as an inline one.
 */
export function formatScriptAttributes(code: string, line: number, attributeName = "src"): string {
  const paddedCode = `${"\n".repeat(line - 1)}${code.toWellFormed()}\n//# sourceURL=${SCRIPT_NAME}`;
  return `crossorigin ${attributeName}="data:text/javascript;charset=utf-8,${encodeURIComponent(paddedCode)}"`;
}

/** Returns an empty HTML page that runs `code`. */
export const wrapInPage = (code: string, isModule: boolean): string =>
  `<!DOCTYPE html><meta name="color-scheme" content="light dark"><body><script${isModule ? ' type="module"' : ""} ${formatScriptAttributes(code, 1)}></script>`;
