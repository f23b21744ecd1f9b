import type { ElementContent, Parents } from "hast";

const DATE_PATTERN = /(?<![\w/-])(\d{4}-\d\d-\d\d)(?![\w/-])/;
const SKIPPED_TAGS = new Set(["code", "pre", "script", "style", "svg", "textarea", "time"]);

/** Wraps each ISO date in a `time` element, which CSS prevents from breaking at a hyphen. */
export function markDates(parent: Parents): void {
  parent.children = (parent.children as ElementContent[]).flatMap((node): ElementContent[] => {
    if (node.type === "element" && !SKIPPED_TAGS.has(node.tagName)) markDates(node);
    if (node.type !== "text") return [node];
    return node.value.split(DATE_PATTERN).map((value, index) => {
      const text = { type: "text", value } as const;
      return index % 2 ? { type: "element", tagName: "time", properties: {}, children: [text] } : text;
    });
  });
}
