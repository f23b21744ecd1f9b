import type * as t from "@babel/types";
import { DROPPED_AUTOSUBMIT, UNKNOWN } from "../../page/description.ts";
import type { AbstractValue } from "../evaluator/values.ts";
import type { Tag } from "../html/tag.ts";
import type { IndexedScript } from "../script/index-script.ts";
import { findAncestor } from "../script/syntax.ts";
import { getSourceText } from "../source-text.ts";

const HTML_ATTRIBUTE_BY_PROP = new Map(Object.entries({ htmlfor: "for", classname: "class" }));
const REACT_PATTERN = /["'](?:react|next\/[\w/]+|use client)["']|\buseState\b|\bclassName=/;
const OTHER_FRAMEWORK_PATTERN = /preact|solid-|qwik|hono|["']vue["']/;
const isJsx = (node: t.Node): node is t.JSXElement | t.JSXFragment =>
  node.type === "JSXElement" || node.type === "JSXFragment";

/** Returns the JSX elements of a script, as one array for each outermost element. */
export function readJsx({ file, jsxRoots }: IndexedScript, evaluate: (node: t.Node) => AbstractValue): Tag[][] {
  const tagsByNode = new Map<t.Node, { tag: Tag; tags: Tag[] }>();
  const trees: Tag[][] = [];
  const isReact = () => REACT_PATTERN.test(file.text) && !OTHER_FRAMEWORK_PATTERN.test(file.text);

  /** Returns undefined if the framework omits the attribute. */
  function evaluateAttribute(name: string, { value }: t.JSXAttribute): string | undefined {
    if (!value || value.type === "StringLiteral") return value?.value ?? "";
    if (value.type !== "JSXExpressionContainer") return UNKNOWN;
    if (name === "style") return getSourceText(file, value).replace(/["']/g, "");
    if (!/^(tool|name$|type$|id$|for$|tabindex$|hidden$|aria-hidden$)/.test(name)) return UNKNOWN;
    const evaluated = evaluate(value.expression);
    if (evaluated.kind !== "literal") return UNKNOWN;
    return evaluated.value == null || evaluated.value === false ? undefined : String(evaluated.value);
  }

  function collectElement(
    node: t.JSXElement | t.JSXFragment,
    parent: Tag | undefined,
    tags: Tag[],
    isConditional: boolean,
  ): void {
    const opening = node.type === "JSXElement" ? node.openingElement : undefined;
    const sourceName = opening ? getSourceText(file, opening.name) : "";
    const { start, end } = opening ?? node;
    const tag: Tag = {
      name: sourceName.toLowerCase(),
      isComponent: /^[A-Z]|[-.]/.test(sourceName),
      start,
      end,
      attributes: Object.create(null),
      attributeNameRanges: Object.create(null),
      parent,
      hasText: false,
      hasCode: false,
      isConditional,
    };
    for (const attribute of opening?.attributes ?? []) {
      if (attribute.type === "JSXSpreadAttribute") {
        addSpreadAttributes(tag, evaluate(attribute.argument));
        continue;
      }
      const lowerCaseName = getSourceText(file, attribute.name).toLowerCase();
      const isDropped =
        /^toolautosubmit(=\{true\})?$/i.test(getSourceText(file, attribute)) && !tag.isComponent && isReact();
      const name = isDropped ? DROPPED_AUTOSUBMIT : (HTML_ATTRIBUTE_BY_PROP.get(lowerCaseName) ?? lowerCaseName);
      const value = evaluateAttribute(name, attribute);
      if (value !== undefined) tag.attributes[name] = value;
      tag.attributeNameRanges[name] = attribute.name;
    }
    tags.push(tag);
    tagsByNode.set(node, { tag, tags });
    for (const child of node.children) {
      if (isJsx(child)) collectElement(child, tag, tags, isConditional);
      else if (child.type === "JSXText") tag.hasText ||= child.value.trim() !== "";
      else if (child.type !== "JSXExpressionContainer" || child.expression.type !== "JSXEmptyExpression") {
        tag.hasText = true;
        tag.hasCode ||= !/^(label|option|p|h\d|legend|span|textarea|select)$/.test(tag.name);
      }
    }
  }

  for (const root of jsxRoots) {
    const enclosing = tagsByNode.get(findAncestor(root, isJsx) as t.Node);
    const tags = enclosing?.tags ?? [];
    if (!enclosing) trees.push(tags);
    collectElement(root, enclosing?.tag, tags, Boolean(enclosing));
  }
  return trees;
}

/** Adds the attributes of `{...value}` to `tag`. Tool attributes are often spread, because JSX types lack them. */
function addSpreadAttributes(tag: Tag, value: AbstractValue): void {
  if (value.kind !== "object" || value.isOpen) tag.attributes[UNKNOWN] = UNKNOWN;
  for (const [name, { getValue }] of value.kind === "object" ? value.properties : []) {
    const evaluated = getValue();
    if (evaluated.kind !== "literal") tag.attributes[name.toLowerCase()] = UNKNOWN;
    else if (evaluated.value != null && evaluated.value !== false)
      tag.attributes[name.toLowerCase()] = String(evaluated.value);
  }
}
