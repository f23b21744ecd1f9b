import { DOCUMENT_KINDS } from "../../core/diagnostics/document-kinds.ts";
import { summarizeReport } from "../../core/linter/summary.ts";
import { formatCount } from "../../core/text/format-count.ts";
import type { SourceLocation } from "../../core/text/range.ts";
import { createElement, getElementById, setTextContent } from "../../ui/dom.ts";
import { createSiteLink, renderFindings, toMessageNodes } from "../../ui/findings.ts";
import { toSitePath } from "../../ui/site-path.ts";
import type { ValidationResult } from "./worker.ts";

const MAX_LISTED_COUNT = 50;

type RevealRange = (range: { offset: number; length: number }) => void;

const hasNoToolsOrFindings = ({ tools, findings }: ValidationResult) => tools?.length === 0 && findings.length === 0;

export function renderLocationList(
  locations: (SourceLocation & { message: string })[],
  revealRange?: RevealRange,
): HTMLElement {
  const items = locations.slice(0, MAX_LISTED_COUNT).map((location) => {
    const line = createElement("span", { className: "finding-line" }, `Line ${location.line}`);
    const locationButton = createElement(
      "button",
      { type: "button", className: "finding-location", onclick: () => revealRange?.(location) },
      line,
    );
    return createElement("li", {}, locationButton, " ", ...toMessageNodes(location.message, createElement));
  });
  return createElement("ul", {}, ...items);
}

/** Renders the tools that a page or script registers, and the locations that could not be analyzed. */
function renderSourceSummary(report: ValidationResult, revealRange?: RevealRange): HTMLElement[] {
  const { kind, tools, unanalyzed, notes = [] } = report;
  if (!tools || !unanalyzed) return [];
  const names = [...new Set(tools.map(({ name }) => name))];
  const nameNodes = names.slice(0, MAX_LISTED_COUNT).flatMap((name) => [" ", createElement("code", {}, name)]);
  const elements: HTMLElement[] = [];
  if (names.length > 0)
    elements.push(
      createElement("p", {}, createElement("b", {}, `${formatCount(names.length, "tool")} in the text:`), ...nameNodes),
    );
  if (unanalyzed.length > 0) {
    elements.push(
      createElement("p", {}, createElement("b", {}, "Not analyzed")),
      renderLocationList(unanalyzed, revealRange),
    );
  }
  for (const note of notes) elements.push(createElement("p", {}, ...toMessageNodes(note, createElement)));
  if (kind === "web-page" && hasNoToolsOrFindings(report)) {
    const description = "Did you expect a manifest? Then your server returned an HTML page instead: see ";
    elements.push(createElement("p", {}, description, createSiteLink("/rules/html-page/", "html-page"), "."));
  }
  const inspectLink = createSiteLink("/reference/command/#inspect", "inspect the live page");
  return [
    ...elements,
    createElement(
      "p",
      { className: "hint" },
      "The source was analyzed statically. To see the tools that an agent receives, ",
      inspectLink,
      ".",
    ),
  ];
}

export function showReport(report: ValidationResult, subject: string, revealRange?: RevealRange): void {
  const { status, text: summary } = hasNoToolsOrFindings(report)
    ? { status: "foreign", text: "No tools found in this text" }
    : summarizeReport(report);
  const { label, see } = DOCUMENT_KINDS[report.kind];
  getElementById("results").dataset.status = status;
  setTextContent(getElementById("kind"), `${subject} is ${label}.`);
  setTextContent(getElementById("result-summary"), summary);
  const aboutLink = getElementById<HTMLAnchorElement>("about-kind");
  aboutLink.hidden = report.kind !== "near-dialect";
  if (see) aboutLink.href = toSitePath(see);
  renderFindings(getElementById("findings"), report.findings, revealRange);
  getElementById("source-summary").replaceChildren(...renderSourceSummary(report, revealRange));
}

const PLACEHOLDER_TEXTS = {
  empty: ["Paste, drop or open a file, or try a sample.", "Nothing to check yet"],
  checking: ["Analyzing the text.", "Checking…"],
  failed: ["Your draft is unchanged.", "Not checked"],
} as const;

export function showPlaceholder(reason: keyof typeof PLACEHOLDER_TEXTS): void {
  const [description, summary] = PLACEHOLDER_TEXTS[reason];
  getElementById("results").dataset.status = "idle";
  setTextContent(getElementById("kind"), description);
  setTextContent(getElementById("result-summary"), summary);
  getElementById("about-kind").hidden = true;
  renderFindings(getElementById("findings"), []);
  getElementById("source-summary").replaceChildren();
}
