import { toSitePath } from "../../ui/site-path.ts";
import { findErrorId } from "./error-lookup.ts";
import { pageData } from "./page-data.ts";
import type { RunNotice } from "./sandbox/protocol.ts";

/** The event that a "Line N" button dispatches. It bubbles, and its `detail` is the line number. */
export const SELECT_LINE_EVENT = "selectline";

/** Renders `text`, a button that selects `line`, and a link to the errors page if the error is documented there. */
export function NoticeText({ text, line }: RunNotice) {
  const errorId = findErrorId(String(text), pageData.errors);
  const dispatchSelectLine = ({ target }: Event) =>
    target?.dispatchEvent(new CustomEvent(SELECT_LINE_EVENT, { detail: line, bubbles: true }));
  return (
    <span class="notice-text">
      {String(text)}{" "}
      {!!line && (
        <button type="button" onClick={dispatchSelectLine}>
          Line {line}
        </button>
      )}{" "}
      {errorId && <a href={toSitePath(`/reference/errors/#${errorId}`)}>Cause and fix</a>}
    </span>
  );
}
