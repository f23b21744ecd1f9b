type Child = Node | string | false | null | undefined;

/** Appends string children as text nodes, so that untrusted text is never parsed as HTML. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child): child is Node | string => Boolean(child)));
  return node;
}

export const getElementById = <Type extends HTMLElement = HTMLElement>(id: string) =>
  document.getElementById(id) as Type;

let lastId = 0;
export const createUniqueId = () => `field-${++lastId}`;

/** Detects the second click of a double click, which can hit an element that moved after the first. */
export const isRepeatClick = ({ detail }: MouseEvent) => detail > 1;

/** Skips the write if `text` is unchanged, so that screen readers do not announce it on every keystroke. */
export function setTextContent(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
