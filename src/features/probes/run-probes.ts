import { createElement, getElementById } from "../../ui/dom.ts";
import { getApiName } from "./classify.ts";
import { ENTRY_POINTS, type EntryPoint, hasEntryPoint } from "./detect-apis.ts";
import { formatCode, runProbe } from "./probe.ts";
import { type ProbeResult, renderInlineCode, renderReport } from "./report.ts";
import { allProbes } from "./table.ts";

const PROBE_TIMEOUT_MS = 5000;

function renderEnableInstructions(): (Node | string)[] {
  if (!isSecureContext) return ["WebMCP needs a secure context. Open this site over HTTPS or on localhost."];
  return [
    "This browser does not support WebMCP, or has it disabled. In Chrome or Edge, ",
    createElement("a", { href: "#for-yourself" }, "enable it"),
    "; in Firefox, ",
    createElement("a", { href: "#firefox" }, "set two preferences"),
    ". Then reload this page and press the button again. Safari does not support it.",
  ];
}

function describeEntryPoints(available: EntryPoint[]): string {
  const missing = ENTRY_POINTS.filter((entryPoint) => !available.includes(entryPoint));
  const missingSentence = missing.length ? ` It does not have ${missing.map(formatCode).join(" or ")}.` : "";
  return `This browser has ${available.map(formatCode).join(" and ")}.${missingSentence}`;
}

export default async function runProbes(button: HTMLElement): Promise<void> {
  const [status, output] = [getElementById("probe-status"), getElementById("probe-report")];
  if (button.ariaDisabled === "true") return;
  const entryPoints = ENTRY_POINTS.filter((entryPoint) => hasEntryPoint(window, entryPoint));
  if (!entryPoints.length) return status.replaceChildren(...renderEnableInstructions());

  const apiSummary = describeEntryPoints(entryPoints);
  const applicableProbes = allProbes.filter((probe) => entryPoints.some((name) => name.endsWith(getApiName(probe))));
  const probes = applicableProbes.filter(({ server }) => !server);
  const progress = createElement("progress", { max: probes.length, value: 0, ariaLabel: "Probes run" });
  const results: ProbeResult[] = [];
  button.ariaDisabled = "true";
  status.textContent = "Running the probes.";
  output.replaceChildren(progress);

  for (const probe of probes) {
    if (!button.isConnected) return; // The reader has navigated to another page.
    const focusedElement = document.activeElement as HTMLElement;
    progress.value = results.push({ probe, actual: await runProbe(probe, PROBE_TIMEOUT_MS) });
    // Calling a form tool moves the focus into the fixture's iframe, and removing the iframe resets it to the body.
    if (document.activeElement === document.body) focusedElement.focus({ preventScroll: true });
  }

  const skippedCount = applicableProbes.length - probes.length;
  const skippedSentence = skippedCount ? ` Another ${skippedCount} need a test server, and were skipped.` : "";
  button.ariaDisabled = null;
  status.replaceChildren(...renderInlineCode(`${apiSummary} Ran ${probes.length} probes.${skippedSentence}`));
  output.replaceChildren(renderReport(results, apiSummary));
}
