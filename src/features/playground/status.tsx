import type { Finding } from "../../core/diagnostics/finding.ts";
import { formatCount } from "../../core/text/format-count.ts";
import { truncateWithEllipsis } from "../../core/text/truncate.ts";
import { NoticeText } from "./notice.tsx";
import type { Run } from "./run.ts";
import type { RunNotice } from "./sandbox/protocol.ts";

const MAX_STATUS_LENGTH = 300;
const API_MISMATCH_PATTERN = /TypeError.*(modelContext|toolManager|registerTool|provideContext)/;

type StatusMessage = RunNotice & { status: "idle" | "ok" | "warning" | "error" };

interface Props {
  run: Run | undefined;
  /** Why the editor's current code is not running. */
  notRunningReason: string | undefined;
  findings: Finding[];
}

const toRunNotice = ({ message, line }: Finding): RunNotice => ({ text: message.replaceAll("`", ""), line });

function getStatusMessage({ run, notRunningReason, findings }: Props): StatusMessage {
  if (run?.isUnresponsive) {
    const text = run.hasResponded
      ? "Not responding. Press Stop."
      : "The sandbox has not started. The network, the host or a browser extension may be blocking its frame.";
    return { status: "error", text };
  }
  if (!run || notRunningReason) return { status: "warning", text: notRunningReason ?? "" };

  const [missingToolMessage] = run.missingToolMessages;
  if (run.error) {
    // A finding of either rule explains a TypeError caused by an outdated API.
    const { text, line } = run.error;
    const finding =
      run.api === "chrome" && findings.find(({ rule }) => /^(old-entry-point|removed-method)$/.test(rule));
    const cause = API_MISMATCH_PATTERN.test(text) && (finding ? toRunNotice(finding).text : missingToolMessage);
    return { status: "error", text: cause ? `${text}. ${cause}` : text, line };
  }
  if (run.phase !== "running") return { status: "idle", text: run.phase === "starting" ? "Starting…" : "Stopped." };

  const errorFinding = findings.find(({ severity }) => severity === "error");
  if (run.tools.length === 0) {
    const findingCause = errorFinding && toRunNotice(errorFinding);
    const cause: RunNotice | undefined = missingToolMessage
      ? { text: missingToolMessage }
      : (findingCause ?? run.notices[0]);
    return {
      status: errorFinding ? "error" : "warning",
      text: `No tools. ${cause?.text ?? "The page registered none."}`,
      line: cause?.line,
    };
  }
  const issueCount = findings.length + run.notices.length + run.missingToolMessages.length;
  if (issueCount === 0) return { status: "ok", text: "Running." };
  return { status: errorFinding ? "error" : "warning", text: `Running, with ${formatCount(issueCount, "issue")}.` };
}

/** The status line under the editor. It includes the error text, since on a phone the other panes are off screen. */
export function RunStatus(props: Props) {
  const { status, text, line } = getStatusMessage(props);
  return (
    <span id="run-status" data-status={status}>
      <NoticeText text={truncateWithEllipsis(text, MAX_STATUS_LENGTH)} line={line} />{" "}
      {props.findings.length > 0 && <a href="#review">Findings</a>}
    </span>
  );
}
