// Parses HTML, and the templates of Vue, Svelte and Astro files, with the standard HTML parsing algorithm.
import { type DefaultTreeAdapterMap, defaultTreeAdapter, parse } from "parse5";
import { UNKNOWN } from "../../page/description.ts";
import type { ScriptSource } from "../script/parse.ts";
import { getSourceText, maskTemplateTags, type SourceFile, TEMPLATE_TAG } from "../source-text.ts";
import { isCodeAttribute, mentionsApi, parseEventHandler } from "./code-attributes.ts";
import type { Tag } from "./tag.ts";

type Element = DefaultTreeAdapterMap["element"];

export interface Markup {
  /** In source order. */
  tags: Tag[];
  scripts: ScriptSource[];
  styles: string[];
  /** Offsets of markup that mentions the API in code that is not in `scripts`, such as a template directive. */
  unparsedApiOffsets: number[];
}

/** Browsers limit nesting to 512 levels, and parse5 gets slower with each level. */
export const MAX_ELEMENT_DEPTH = 1000;
const FRONTMATTER = /^(\uFEFF?\s*---\r?\n)([\s\S]*?\n)---/;
const COMPONENT_SYNTAX =
  /<script[^<>]*\s(setup|lang=)|^\s*<template[\s>]|\nexport (default|let) |\sv-(if|for|model)=|\{#(if|each) |\s[\w:]+=\{[^{%]|from ["'](svelte|vue|\$app)|\$(state|props|effect)\(/;
const BOUND_ATTRIBUTE = /^(?::|v-bind:|x-bind:|th:|\[(?:attr\.)?)([\w-]+)\]?$/;
const SPREAD_ATTRIBUTE = /^(v-bind|x-bind|asp-for|th:field)$|[{<%]/;
const CONDITIONAL_ATTRIBUTE = /^(v-if|v-else|v-else-if|x-if|\*ngif|th:if)$/;
const API_IN_EXPRESSION = /\{[^{}]{0,200}\bmodelContext/;
const SCRIPT_TYPE = /^(|module|(text|application)\/(x-)?(java|ecma|type)script|text\/(babel|jsx))$/;

/** Returns undefined if elements are nested deeper than `MAX_ELEMENT_DEPTH`. */
export function readHtml(file: SourceFile): Markup | undefined {
  const { name, text } = file;
  const frontmatter = FRONTMATTER.exec(text);
  const isCompiled =
    /\.(vue|svelte|astro)$/i.test(name) ||
    (!/\.html?$|:\/\//i.test(name) &&
      (Boolean(frontmatter) || (!/^\s*<!doctype/i.test(text) && COMPONENT_SYNTAX.test(text))));
  const markup: Markup = { tags: [], scripts: [], styles: [], unparsedApiOffsets: [] };
  const handlers: ScriptSource[] = [];
  const [frontmatterText = "", fence = "", code = ""] = (isCompiled && frontmatter) || [];
  if (code && /\b(import|const|let)\b/.test(code))
    markup.scripts.push({ file, start: fence.length, end: fence.length + code.length, dialect: "typescript" });

  const body = " ".repeat(frontmatterText.length) + text.slice(frontmatterText.length);
  const document = parseWithDepthLimit(
    isCompiled ? toPlainHtml(body) : transformOutsideScripts(body, maskMarkupTemplateTags),
  );
  if (!document) return undefined;
  const hasConditionalBlocks =
    /\{#if |\{%-? *(if|unless) |\{\{-? *#?if |<\?php\s+if|<%-? *if|@if\b/.test(text) ||
    (Boolean(code) && /(&&|\?)\s*\(?\s*</.test(body));
  const dynamicContentPattern = isCompiled ? /\{(@render|@html)|\{[^{}]*\bchildren\b/ : TEMPLATE_TAG;

  function collectChildren(node: DefaultTreeAdapterMap["parentNode"], parent: Tag | undefined): void {
    for (const child of "content" in node ? node.content.childNodes : node.childNodes) {
      if (parent && "value" in child) {
        parent.hasText ||= child.value.trim() !== "";
        parent.hasCode ||= dynamicContentPattern.test(child.value);
      }
      if (isCompiled && "value" in child && API_IN_EXPRESSION.test(child.value))
        markup.unparsedApiOffsets.push(child.sourceCodeLocation?.startOffset ?? 0);
      if (!("tagName" in child)) continue;
      const tag = toTag(child, parent, text, isCompiled);
      tag.isConditional ||= hasConditionalBlocks || (parent?.name === "template" && !isCompiled);
      markup.tags.push(tag);
      for (const { name, value } of child.attrs) {
        const location = child.sourceCodeLocation?.attrs?.[name];
        if (!location) continue;
        const range = { start: location.startOffset, end: location.endOffset };
        const handler = isCompiled ? undefined : parseEventHandler(file, range);
        if (handler) handlers.push(handler);
        else if (isCodeAttribute(name, value) && mentionsApi(getSourceText(file, range)))
          markup.unparsedApiOffsets.push(range.start);
      }
      const content = child.childNodes[0]?.sourceCodeLocation;
      if (tag.name === "script") {
        const dialect = getScriptDialect(tag, isCompiled);
        if (content && dialect)
          markup.scripts.push({ file, start: content.startOffset, end: content.endOffset, dialect });
      } else if (tag.name === "style") {
        if (content) markup.styles.push(text.slice(content.startOffset, content.endOffset));
      } else {
        collectChildren(child, tag);
      }
    }
  }
  collectChildren(document, undefined);
  // If one handler mentions the API, include all of them: another may call the same function without the guard.
  if (handlers.some((handler) => mentionsApi(getSourceText(file, handler))))
    markup.scripts = markup.scripts.concat(handlers);
  return markup;
}

function parseWithDepthLimit(html: string) {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > MAX_ELEMENT_DEPTH) throw new RangeError(`Element depth exceeds ${MAX_ELEMENT_DEPTH}`);
    },
    onItemPop: () => depth--,
  };
  try {
    return parse(html, { treeAdapter, sourceCodeLocationInfo: true });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function getScriptDialect({ attributes }: Tag, isCompiled: boolean): ScriptSource["dialect"] | undefined {
  const type = attributes.type?.trim().toLowerCase() ?? "";
  if (!SCRIPT_TYPE.test(type) || "src" in attributes) return undefined;
  if (isCompiled || /typescript|babel|jsx/.test(type)) return "typescript";
  return type === "module" ? type : "classic";
}

function toTag(element: Element, parent: Tag | undefined, text: string, isCompiled: boolean): Tag {
  const location = element.sourceCodeLocation;
  const start = location?.startOffset ?? parent?.start ?? 0;
  const sourceName = (location && /^[^\s/>]*/.exec(text.slice(start + 1, start + 50))?.[0]) || element.tagName;
  const tag: Tag = {
    name: sourceName.toLowerCase(),
    isComponent: /[-:.]/.test(sourceName) || (isCompiled && /^([A-Z]|slot$|component$)/.test(sourceName)),
    start,
    end: location?.startTag?.endOffset ?? start,
    attributes: Object.create(null),
    attributeNameRanges: Object.create(null),
    parent,
    hasText: false,
    hasCode: element.attrs.some(({ name }) => /^(v-html|x-html|set:html)$/.test(name)),
    isConditional: Boolean(parent?.isConditional) || element.attrs.some(({ name }) => CONDITIONAL_ATTRIBUTE.test(name)),
  };
  for (const { name, value } of element.attrs) {
    const boundName = BOUND_ATTRIBUTE.exec(name)?.[1] ?? /^\{(\w+)\}$/.exec(name)?.[1];
    const key = boundName ?? (SPREAD_ATTRIBUTE.test(name) ? UNKNOWN : name);
    const isComputed = key !== name || TEMPLATE_TAG.test(value) || (isCompiled && value.includes("{"));
    // Vue renders a bound `false` as the string "false", except for the standard boolean attributes.
    tag.attributes[key] = name === ":toolautosubmit" && value === "false" ? value : isComputed ? UNKNOWN : value;
    const offset = location?.attrs?.[name]?.startOffset;
    if (offset !== undefined && key !== UNKNOWN) {
      tag.attributeNameRanges[key] = {
        start: offset + name.indexOf(key),
        end: offset + name.indexOf(key) + key.length,
      };
    }
  }
  return tag;
}

function transformOutsideScripts(text: string, transform: (markup: string) => string): string {
  return text
    .split(/(<(?:script|style)\b[^<>]*(?<!\/)>[\s\S]*?(?:<\/(?:script|style)|$))/i)
    .map((part, index) => (index % 2 === 0 ? transform(part) : part))
    .join("");
}

/**
 * Masks server-side template tags, whose quotes and angle brackets would break parsing. Skips those that contain a form
 * or a control.
 */
const maskMarkupTemplateTags = (markup: string) =>
  maskTemplateTags(markup, (tag) => (/^<\?xml|<(form|input|button)\b/.test(tag) ? tag : "{{".padEnd(tag.length, "_")));

/** Rewrites expressions, component names and self-closing tags for the HTML parser. Preserves offsets. */
function toPlainHtml(text: string): string {
  return transformOutsideScripts(text, (markup) =>
    maskExpressions(markup)
      .replace(/(?<=<\/?)[A-Z]/g, "x")
      .replace(/<([a-z][\w.:-]+)(?=(?:\s(?:"[^"]*"|[^<>"])*)?\/>)/g, (opening) => "<br".padEnd(opening.length)),
  );
}

function maskExpressions(markup: string): string {
  const expressionStart = /=\{|\{\.\.\./g;
  let masked = "";
  let copiedLength = 0;
  for (let match = expressionStart.exec(markup); match; match = expressionStart.exec(markup)) {
    const start = markup.indexOf("{", match.index) + 1;
    let end = start;
    for (let depth = 1; depth > 0 && end < markup.length; end++)
      depth += markup[end] === "{" ? 1 : markup[end] === "}" ? -1 : 0;
    masked += markup.slice(copiedLength, start) + "-".repeat(end - start);
    copiedLength = expressionStart.lastIndex = end;
  }
  return masked + markup.slice(copiedLength);
}
