import { parse } from "parse5";
import { detectSourceKind } from "../../../core/analysis/source-kind.ts";
import type { TextEdit } from "../../../core/text/edits.ts";
import { getAttribute, type HtmlElement, iterateElements } from "../../../core/text/html-elements.ts";
import type { RunNotice } from "../sandbox/protocol.ts";
import { detectGoal, instrumentCode, isTypeScriptOrJsx, type ParseGoal } from "./instrument.ts";
import { formatScriptAttributes, wrapInPage } from "./script-element.ts";

export interface PreparedPage {
  html: string;
  /** Warnings about code that will not run. */
  notices: (RunNotice & { url?: string })[];
  /** The parser's message for the first script that has a syntax error. */
  syntaxError?: string | undefined;
}

const CLASSIC_SCRIPT_TYPE_PATTERN = /^(|(text|application)\/(x-)?(java|ecma)script)$/;
/** CSP does not stop a browser from connecting to the host of these resource hints. */
const RESOURCE_HINT_PATTERN = /preconnect|dns-prefetch|prerender/i;

const quoteAttributeValue = (value: string) => `"${value.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;

function parseImportMap(importMap = ""): object {
  try {
    return Object(JSON.parse(importMap).imports);
  } catch {
    // The browser reports the invalid import map.
    return {};
  }
}

/** Converts `text`, a script or an HTML page, to the instrumented HTML that the frame runs. */
export function preparePage(text: string): PreparedPage {
  const notices: PreparedPage["notices"] = [];
  const edits: TextEdit[] = [];
  let importMap = new Map<string, unknown>();
  let syntaxError: string | undefined;

  function prepareCode(code: string, goal: ParseGoal, line: number): string {
    const { imports, code: instrumentedCode, syntaxError: parseError } = instrumentCode(code, goal, line);
    syntaxError ??= parseError;
    const externalImports = imports
      .map((reference) => ({ ...reference, url: String(importMap.get(reference.url) ?? reference.url) }))
      .filter(({ url }) => !url.startsWith("data:"));
    for (const { url, line, isStatic } of externalImports) {
      const effect = isStatic ? ", so the script that imports it does not run" : "";
      notices.push({ url, line, text: `${url} was not loaded${effect}.` });
    }
    return externalImports.some(({ isStatic }) => isStatic) ? "" : instrumentedCode;
  }

  /** Replaces the attribute `name`, or removes it if `replacement` is omitted. */
  function replaceAttribute(element: HtmlElement, name: string, replacement = "") {
    const location = element.sourceCodeLocation?.attrs?.[name];
    if (location)
      edits.push({ offset: location.startOffset, length: location.endOffset - location.startOffset, replacement });
  }

  function prepareScript(script: HtmlElement, tagOffset: number, tagLine: number) {
    const type = getAttribute(script, "type")?.trim().toLowerCase() ?? "";
    const content = script.childNodes.find((node) => "value" in node);
    if (type === "importmap") importMap = new Map(Object.entries(parseImportMap(content?.value)));
    if (type !== "module" && !CLASSIC_SCRIPT_TYPE_PATTERN.test(type)) return;
    const url = getAttribute(script, "src");
    if (url !== undefined) {
      if (!url.startsWith("data:")) notices.push({ url, line: tagLine, text: `${url} was not loaded.` });
      return;
    }
    if (!content) return;
    const line = content.sourceCodeLocation?.startLine ?? tagLine;
    const code = prepareCode(content.value, type === "module" ? "module" : "script", line);
    const name = script.namespaceURI.endsWith("svg") ? "href" : "src";
    edits.push({
      offset: tagOffset + "<script".length,
      length: 0,
      replacement: ` ${formatScriptAttributes(code, line, name)} `,
    });
    // These attributes are ignored on an inline script, but would take effect now that it has a `src`.
    for (const attributeName of ["integrity", "defer", ...(type === "module" ? [] : ["async"])])
      replaceAttribute(script, attributeName);
  }

  if (detectSourceKind(text) !== "web-page") {
    if (isTypeScriptOrJsx(text))
      notices.push({ text: "This is TypeScript or JSX, which browsers cannot run. Paste the compiled JavaScript." });
    const goal = detectGoal(text);
    return { html: wrapInPage(prepareCode(text, goal, 1), goal === "module"), notices, syntaxError };
  }

  for (const element of iterateElements(parse(text, { sourceCodeLocationInfo: true }))) {
    const location = element.sourceCodeLocation;
    if (!location) continue;
    if (element.tagName === "script") prepareScript(element, location.startOffset, location.startLine);
    if (element.tagName === "link" && RESOURCE_HINT_PATTERN.test(getAttribute(element, "rel") ?? ""))
      replaceAttribute(element, "rel");
    // The page's own CSP would block the rewritten scripts.
    if (/^content-security-policy$/i.test(getAttribute(element, "http-equiv") ?? ""))
      replaceAttribute(element, "http-equiv");
    for (const { name, value } of element.attrs) {
      if (!name.startsWith("on")) continue;
      const code = prepareCode(value, "handler", location.attrs?.[name]?.startLine ?? location.startLine);
      if (code !== value) replaceAttribute(element, name, `${name}=${quoteAttributeValue(code)}`);
    }
  }

  let html = "";
  let copiedOffset = 0;
  for (const { offset, length, replacement } of edits.sort((a, b) => a.offset - b.offset)) {
    // The HTML parser clones misnested elements, which produces duplicate edits.
    if (offset < copiedOffset) continue;
    html += text.slice(copiedOffset, offset) + replacement;
    copiedOffset = offset + length;
  }
  return { html: (html + text.slice(copiedOffset)).replace(/^\uFEFF/, ""), notices, syntaxError };
}
