import { type Finding, type FindingLocation, splitMessage } from "../core/diagnostics/finding.ts";
import { createElement } from "./dom.ts";
import type { EditorMark } from "./editor-types.ts";
import { toSitePath } from "./site-path.ts";
import "./findings.css";

export type SelectLocation = (location: FindingLocation, finding: Finding) => void;

const MAX_VISIBLE_FINDING_COUNT = 200;
const MAX_MARK_COUNT = 500;

/** Converts findings, including their repeats, to editor underlines. */
export const toEditorMarks = (findings: Finding[]): EditorMark[] =>
  findings
    .flatMap(({ severity, message, repeats, offset, length }) => [
      { offset, length, severity, message },
      ...repeats.map((location) => ({ ...location, severity, message: `Similar to an earlier finding: ${message}` })),
    ])
    .slice(0, MAX_MARK_COUNT);

export const createSiteLink = (path: string, text: string) => createElement("a", { href: toSitePath(path) }, text);

/** Wraps the backticked parts of `message` in `<code>`. `createNode` is `createElement` from dom.ts, or Preact's `h`. */
export const toMessageNodes = <CodeNode>(
  message: string,
  createNode: (tag: "code", properties: object, text: string) => CodeNode,
) => splitMessage(message).map(({ text, isCode }) => (isCode ? createNode("code", {}, text) : text));

function getLinkLabel(path: string): string {
  if (path.startsWith("/builder/")) return "Import in the builder";
  return path.includes("/formats/") ? "About this format" : "How to host it";
}

function renderLocation(location: FindingLocation, finding: Finding, onSelect?: SelectLocation): HTMLElement {
  const parts = [createElement("span", { className: "finding-line" }, `Line ${location.line}:${location.column}`)];
  if (location.pointer) parts.push(createElement("span", { className: "finding-pointer" }, ` ${location.pointer}`));
  if (!onSelect) return createElement("span", { className: "finding-location" }, ...parts);
  const button = createElement("button", { className: "finding-location", type: "button" }, ...parts);
  button.addEventListener("click", () => onSelect(location, finding));
  return button;
}

function renderRepeats(finding: Finding, onSelect?: SelectLocation): HTMLElement {
  const repeatCount = finding.count - 1;
  const summary = createElement("summary", {}, `${repeatCount.toLocaleString("en")} more like this`);
  const details = createElement("details", { className: "finding-repeats" }, summary);
  const renderItems = () => {
    const items = finding.repeats.map((location) =>
      createElement("li", {}, renderLocation(location, finding, onSelect)),
    );
    const omittedCount = repeatCount - finding.repeats.length;
    if (omittedCount > 0) items.push(createElement("li", {}, `and ${omittedCount.toLocaleString("en")} more`));
    details.append(createElement("ul", {}, ...items));
  };
  summary.addEventListener("click", renderItems, { once: true });
  return details;
}

function renderFinding(finding: Finding, onSelect?: SelectLocation): HTMLElement {
  const severity = createElement(
    "strong",
    { className: "finding-severity" },
    finding.severity === "error" ? "Error" : "Warning",
  );
  const links: HTMLElement[] = [createSiteLink(`/rules/${finding.rule}/`, finding.rule)];
  if (finding.see) links.push(createSiteLink(finding.see, getLinkLabel(finding.see)));
  if (finding.fixable) links.push(createElement("span", { className: "finding-fixable" }, "Has a safe fix"));
  const item = createElement(
    "li",
    { className: `finding ${finding.severity}` },
    createElement("div", { className: "finding-head" }, severity, " ", renderLocation(finding, finding, onSelect)),
    createElement("p", { className: "finding-message" }, ...toMessageNodes(finding.message, createElement)),
    createElement("div", { className: "finding-links" }, ...links),
  );
  if (finding.count > 1) item.append(renderRepeats(finding, onSelect));
  return item;
}

/** Replaces the container's content with a list of findings. With `onSelect`, each location is a button. */
export function renderFindings(container: Element, findings: Finding[], onSelect?: SelectLocation): void {
  const items = findings.slice(0, MAX_VISIBLE_FINDING_COUNT).map((finding) => renderFinding(finding, onSelect));
  const omittedCount = findings.length - items.length;
  if (omittedCount > 0)
    items.push(
      createElement(
        "li",
        { className: "finding" },
        `${omittedCount.toLocaleString("en")} more findings are not shown. Fix these first.`,
      ),
    );
  container.replaceChildren(...(items.length > 0 ? [createElement("ol", { className: "findings" }, ...items)] : []));
}
