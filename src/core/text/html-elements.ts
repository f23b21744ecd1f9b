import { type DefaultTreeAdapterTypes, defaultTreeAdapter } from "parse5";

export type HtmlElement = DefaultTreeAdapterTypes.Element;

/** Every element of a parse5 tree in document order, those in templates included. */
export function* iterateElements(parent: DefaultTreeAdapterTypes.ParentNode): Generator<HtmlElement> {
  for (const node of parent.childNodes) {
    if (!defaultTreeAdapter.isElementNode(node)) continue;
    yield node;
    yield* iterateElements("content" in node ? node.content : node);
  }
}

export const getAttribute = (element: HtmlElement, name: string) =>
  element.attrs.find((attribute) => attribute.name === name)?.value;
