import { useLayoutEffect, useRef } from "preact/hooks";
import { truncateWithEllipsis } from "../../../core/text/truncate.ts";
import { toSitePath } from "../../../ui/site-path.ts";
import { NoticeText } from "../notice.tsx";
import { pageData } from "../page-data.ts";
import type { ExecutionOutcome } from "../sandbox/protocol.ts";
import { detectErrorResult, getChromiumOutcome } from "./explain-result.ts";
import { JsonBlock } from "./json-block.tsx";

const MAX_PREVIEW_LENGTH = 80;

export type CallResult = ({ result: string | null } | { rejection: string }) & {
  outcome: ExecutionOutcome | undefined;
};

function ChromiumDifference({ outcome }: { outcome: ExecutionOutcome }) {
  const chromiumOutcome = getChromiumOutcome(outcome);
  if (!chromiumOutcome) return null;
  const preview = "errorName" in chromiumOutcome ? chromiumOutcome.errorName : chromiumOutcome.result;
  return (
    <p class="notice difference">
      <b>Chromium {pageData.chromiumVersion} differs.</b> There the call{" "}
      {"errorName" in chromiumOutcome ? "rejects with" : "returns this string, without JSON quotes:"}{" "}
      <code>{truncateWithEllipsis(preview, MAX_PREVIEW_LENGTH)}</code>{" "}
      <a href={toSitePath("/reference/api/modelcontext/executetool/#results")}>
        Return an object to get the same result in both
      </a>
    </p>
  );
}

/** Renders the result or rejection that the caller receives, and the details that the API hides from the caller. */
export function CallResultView({ result: callResult, isNative }: { result: CallResult; isNative: boolean }) {
  const { outcome } = callResult;
  const errorKind = "result" in callResult && detectErrorResult(String(callResult.result));
  const errorRef = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => void errorRef.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <>
      {"rejection" in callResult && (
        <p class="notice failure" ref={errorRef}>
          <b>The call was rejected.</b> <NoticeText text={callResult.rejection} />
          {outcome?.kind === "thrown" && <NoticeText text={`The tool threw ${outcome.text}`} line={outcome.line} />}
        </p>
      )}
      {errorKind && (
        <p class="notice failure" ref={errorRef}>
          <b>The tool reported an error.</b>
          {errorKind === "unmarked" && " Without isError: true, an agent's bridge may report it as a success."}
        </p>
      )}
      {outcome?.kind === "object" && outcome.isErrorObject && (
        <p class="notice failure" ref={errorRef}>
          <b>The tool returned an Error.</b> Its message is lost in JSON serialization. Return a plain object.
        </p>
      )}
      {"result" in callResult && callResult.result === null && (
        <p class="notice">
          <b>The form was submitted without a response.</b> Outside the sandbox, the browser follows its{" "}
          <code>action</code>. To return a result, call <code>preventDefault()</code> and <code>respondWith()</code> in
          its submit listener.
        </p>
      )}
      {"result" in callResult && <JsonBlock title="Result" text={String(callResult.result)} />}
      {outcome && !isNative && <ChromiumDifference outcome={outcome} />}
    </>
  );
}
