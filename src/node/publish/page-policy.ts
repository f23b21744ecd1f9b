import { createHash } from "node:crypto";
import { parse } from "parse5";
import { createPagePolicy } from "../../core/hosting/content-security-policy.ts";
import { getAttribute, type HtmlElement, iterateElements } from "../../core/text/html-elements.ts";

/** Other types, such as JSON, are data: browsers never run them, so they need no hash. */
const ACTIVE_SCRIPT_TYPE = /^(|module|importmap|speculationrules|text\/javascript)$/i;

const isInlineScript = (element: HtmlElement) =>
  getAttribute(element, "src") === undefined && ACTIVE_SCRIPT_TYPE.test(getAttribute(element, "type") ?? "");

const isPolicyMeta = (meta: HtmlElement) =>
  getAttribute(meta, "http-equiv")?.toLowerCase() === "content-security-policy";

function hashContent(element: HtmlElement): string {
  const text = element.childNodes.map((node) => ("value" in node ? node.value : "")).join("");
  return createHash("sha256").update(text).digest("base64");
}

/** Inserts a CSP `meta` element that allows the page's inline code by hash, unless the page already has a policy. */
export function applyPagePolicy(html: string, fileName: string): string {
  // With scripting disabled, the parser also parses the content of `noscript`.
  const elements = [...iterateElements(parse(html, { sourceCodeLocationInfo: true, scriptingEnabled: false }))];
  const findElements = (tagName: string) => elements.filter((element) => element.tagName === tagName);
  if (findElements("meta").some(isPolicyMeta)) return html;
  const hashes = {
    scripts: findElements("script").filter(isInlineScript).map(hashContent),
    styles: findElements("style").map(hashContent),
  };

  const offset = findElements("meta").find((meta) => getAttribute(meta, "charset"))?.sourceCodeLocation?.endOffset;
  if (offset === undefined) throw new Error(`${fileName} needs <meta charset="utf-8"> at the start of its head.`);
  const meta = `<meta http-equiv="Content-Security-Policy" content="${createPagePolicy(hashes)}">`;
  return html.slice(0, offset) + meta + html.slice(offset);
}
