import { splitMessage } from "../../core/diagnostics/finding.ts";
import { createElement } from "../../ui/dom.ts";
import { CATEGORY_LABELS, classifyResult, getApiName, RESULT_SOURCE_LABELS } from "./classify.ts";
import { matchesExpected, type Probe } from "./probe.ts";

export interface ProbeResult {
  probe: Probe & { title: string };
  actual: string;
}

export const renderInlineCode = (line: string) =>
  splitMessage(line).map(({ text, isCode }) => (isCode ? createElement("code", {}, text) : text));

/** Returns this browser's result, followed by each expected result that differs from it. */
function formatResultLines({ probe, actual }: ProbeResult): string[] {
  const mismatches = (["draft", "formerDraft", "chromium"] as const).filter(
    (source) => probe[source] && !matchesExpected(actual, probe[source]),
  );
  return [
    `This browser: ${actual}`,
    ...mismatches.map((source) => `${RESULT_SOURCE_LABELS[source]}: ${probe[source]}`),
  ];
}

const renderResult = (result: ProbeResult) =>
  createElement(
    "li",
    {},
    createElement("b", {}, ...renderInlineCode(result.probe.title)),
    ...formatResultLines(result).map((line) => createElement("div", {}, ...renderInlineCode(line))),
  );

/** Groups `results` by category, for each API that was probed. */
const groupResults = (results: ProbeResult[]) =>
  Object.entries(CATEGORY_LABELS)
    .filter(([apiName]) => results.some(({ probe }) => getApiName(probe) === apiName))
    .flatMap(([apiName, labels]) =>
      Object.entries(labels).map(([category, label]) => {
        const members = results.filter(({ probe, actual }) => classifyResult(actual, probe) === category);
        const isExpected = category === "both" || category === "draft";
        return { isExpected, members, heading: `\`${apiName}\` · ${label}: ${members.length}` };
      }),
    );

/** Renders the results by category, and a button that copies them as Markdown after `apiSummary`. */
export function renderReport(results: ProbeResult[], apiSummary: string): HTMLElement {
  const groups = groupResults(results);

  const markdown = [
    `# WebMCP probes, ${new Date().toISOString().slice(0, 10)}`,
    navigator.userAgent,
    apiSummary,
    ...groups.flatMap(({ isExpected, members, heading }) => [
      `## ${heading}`,
      ...(isExpected ? [] : members).map(
        (result) => `- ${[result.probe.title, ...formatResultLines(result)].join("\n  - ")}`,
      ),
    ]),
  ].join("\n\n");

  const sections = groups.map(({ members, heading }) => {
    const label = renderInlineCode(heading);
    return members.length
      ? createElement(
          "details",
          {},
          createElement("summary", {}, ...label),
          createElement("ul", {}, ...members.map(renderResult)),
        )
      : createElement("p", {}, ...label);
  });
  const copyButton = createElement("button", { type: "button" }, "Copy the report");
  copyButton.dataset.copy = "";
  return createElement("figure", {}, ...sections, createElement("pre", { hidden: true }, markdown), copyButton);
}
