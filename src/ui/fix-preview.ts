import type { FixChange, FixResult } from "../core/diagnostics/apply-fixes.ts";
import { formatCount } from "../core/text/format-count.ts";
import { createElement } from "./dom.ts";
import "./fix-preview.css";

const MAX_VISIBLE_CHANGE_COUNT = 200;
const MAX_INLINE_LENGTH = 30;

const renderDiffPart = (tag: "del" | "ins", label: string, text: string) =>
  text && createElement(tag, {}, createElement("span", { className: "sr-only" }, ` ${label}: `), text);

function renderChange({ line, lead, removed, added, tail }: FixChange): HTMLElement {
  const code = createElement(
    "code",
    {},
    lead,
    renderDiffPart("del", "removed", removed),
    renderDiffPart("ins", "added", added),
    tail,
  );
  code.classList.toggle("long", Math.min(removed.length, added.length) > MAX_INLINE_LENGTH);
  return createElement("li", {}, createElement("span", { className: "fix-line" }, `Line ${line}`), " ", code);
}

/** Replaces the container's content with a diff of the fixes, one row per change. */
export function renderFixPreview(container: Element, fixResult: Omit<FixResult, "text"> | undefined): void {
  container.replaceChildren();
  if (!fixResult?.count) return;
  const rows = fixResult.changes.slice(0, MAX_VISIBLE_CHANGE_COUNT).map(renderChange);
  const omittedCount = fixResult.count - rows.length;
  if (omittedCount > 0) rows.push(createElement("li", {}, `and ${omittedCount.toLocaleString("en")} more`));
  const ariaLabel = formatCount(fixResult.count, "change");
  container.append(createElement("ol", { className: "fix-preview", tabIndex: 0, ariaLabel }, ...rows));
}
