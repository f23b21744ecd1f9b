import { quoteValue } from "../../text/quote.ts";
import { getEventNames } from "../../webmcp/selectors.ts";
import { definePageRule } from "./shared/page-rule.ts";

const EVENT_NAMES = getEventNames();
const EVENT_BY_ALIAS = new Map(
  Object.entries({
    toolcanceled: "toolcancel",
    toolcancelled: "toolcancel",
    toolschanged: "toolchange",
    toolschange: "toolchange",
  }),
);

export const removedEvent = definePageRule({
  id: "removed-event",
  severity: "warning",
  sourceLabel: "chromium",
  topic: "In-page scripts",
  messages: {
    neverFires: ({ event, target, expectedEvent }: { event: string; target: string; expectedEvent: string }) =>
      `${quoteValue(event)} never fires on \`${target}\`. Listen for \`${expectedEvent}\` on \`document.modelContext\`.`,
  },
  create(report) {
    const modelContextEvents = new Set<string>();
    let hasTools = false;
    return {
      page({ uses, tools, forms }) {
        hasTools = tools.length + forms.length > 0;
        // An unknown receiver can be a wrapper of the API, which makes a listener on `window` a fallback.
        for (const use of uses)
          if (use.kind === "listener" && (use.target === "modelContext" || use.target === "unknown"))
            modelContextEvents.add(use.event);
      },
      use(use) {
        if (use.kind !== "listener" || use.target === "unknown") return;
        const { event, target } = use;
        // On a page without tools, a similarly named event on `window` or `document` is unrelated to WebMCP.
        if (target !== "modelContext" && !hasTools) return;
        const expectedEvent = EVENT_BY_ALIAS.get(event) ?? event;
        if (!EVENT_NAMES.includes(expectedEvent) || modelContextEvents.has(expectedEvent)) return;
        report({ messageId: "neverFires", args: { event, target, expectedEvent }, location: use.location });
      },
    };
  },
});
