import { type ComponentChild, render } from "preact";
import { truncateWithEllipsis } from "../../core/text/truncate.ts";
import { NoticeText } from "./notice.tsx";

type EntryKind = "log" | "warn" | "error" | "event" | "fetch" | "call" | "result";
export type ActivityLogger = (kind: EntryKind, text: string, line?: number) => void;

const MAX_ENTRY_COUNT = 300;
const MAX_ENTRY_LENGTH = 6000;

/** Stores the last `MAX_ENTRY_COUNT` entries, and renders them at most once per animation frame. */
export function createActivityLog(container: HTMLElement) {
  let entries: ComponentChild[] = [];
  let nextKey = 0;
  let isRenderScheduled = false;

  function renderEntries() {
    isRenderScheduled = false;
    const wasScrolledToBottom = container.scrollHeight - container.scrollTop - container.clientHeight < 8;
    render(entries.slice(), container);
    if (wasScrolledToBottom) container.scrollTop = container.scrollHeight;
  }

  const log: ActivityLogger = (kind, text, line) => {
    const entry = (
      <p key={nextKey++} class={`entry-${kind}`}>
        <b>{kind}</b> <NoticeText text={truncateWithEllipsis(text, MAX_ENTRY_LENGTH)} line={line} />
      </p>
    );
    if (entries.push(entry) > MAX_ENTRY_COUNT) entries.shift();
    if (!isRenderScheduled) requestAnimationFrame(renderEntries);
    isRenderScheduled = true;
  };

  function clearEntries() {
    entries = [];
    render(null, container);
  }

  return { log, clearEntries };
}
