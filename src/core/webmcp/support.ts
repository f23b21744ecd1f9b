import { CHANGES, CHROME_146_NOTES, CHROME_LOG, type ChromeRelease, type MemberId } from "./changes.ts";
import { getHistoryId } from "./history.ts";
import type { ApiEntry } from "./model.ts";
import { FORM_ATTRIBUTES, FORM_PSEUDO_CLASSES, type Runtime, SHIPPED_MEMBERS } from "./shipped.ts";

/** What each implementation has of one entry, as inline Markdown. */
export type Support = Record<"chrome" | "chromium" | "firefox" | "safari" | "polyfill" | "chatgpt", string>;

const UNKNOWN = "Unknown";

const RUNTIMES_BY_OWNER: Record<string, Record<string, readonly Runtime[]>> = {
  ...SHIPPED_MEMBERS,
  HTML: FORM_ATTRIBUTES,
  CSS: FORM_PSEUDO_CLASSES,
  PermissionsPolicy: { tools: ["chromium"] },
};

/** Types that script cannot observe, by the member that takes them. */
const OBSERVED_THROUGH: Record<string, MemberId> = {
  ToolExecuteCallback: "ModelContextTool.execute",
  ToolActivatedEventInit: "ToolActivatedEvent",
  ToolCancelEventInit: "ToolCancelEvent",
  ModelContextOptions: "ModelContext.provideContext",
  UserInteractionCallback: "ModelContextClient",
};

/** From https://learn.chatgpt.com/docs/webmcp, and a third party's probe of the date given. */
const CHATGPT_SUPPORT: Record<MemberId, string> = {
  ...Object.fromEntries(
    [
      ...[
        "Document.modelContext",
        "ModelContext",
        "ModelContext.registerTool",
        "ModelContextTool",
        "ToolExecuteCallback",
      ],
      ...["name", "description", "inputSchema", "execute"].map((name) => `ModelContextTool.${name}`),
    ].map((id) => [id, "Yes, but not in frames"]),
  ),
  "ToolExecuteCallbackOptions.signal": "No, on 2026-08-27",
  "PermissionsPolicy.tools": "Not enforced, on 2026-08-27",
};

const NAVIGATOR_REMOVAL: ChromeRelease = { version: 152, source: CHROME_LOG };
const FIRST_RELEASE: ChromeRelease = { version: 146, source: CHROME_146_NOTES };

function listRuntimes(id: MemberId): readonly Runtime[] {
  const [owner = "", name] = id.split(".");
  const alias = OBSERVED_THROUGH[owner];
  if (alias) return listRuntimes(alias);
  const members = RUNTIMES_BY_OWNER[owner];
  const runtimes = name && name !== "constructor" ? members?.[name] : members && Object.values(members).flat();
  if (!runtimes)
    throw new Error(`${id} is in the IDL, but src/core/webmcp/shipped.ts does not say which browsers have it.`);
  return runtimes;
}

function findFirstRelease(id: MemberId): ChromeRelease | undefined {
  if (id === "Navigator.modelContextTesting") return FIRST_RELEASE;
  const chrome = CHANGES.find(({ added }) => added?.includes(id))?.chrome;
  return typeof chrome === "object" && (chrome.confirmed?.includes(id) ?? true) ? chrome : undefined;
}

/** The release that removed a member. Chrome kept `navigator.modelContext` for two releases after the draft moved it. */
function findRemoval({ id, api }: ApiEntry, runtimes: readonly Runtime[]): ChromeRelease | undefined {
  const chrome = CHANGES.find(({ removed }) => removed?.[id])?.chrome;
  const isGone = !runtimes.includes("polyfill") && id !== "Navigator.modelContext";
  if (isGone && typeof chrome === "object") return chrome;
  return api === "navigator" ? NAVIGATOR_REMOVAL : undefined;
}

function describeChrome(entry: ApiEntry, runtimes: readonly Runtime[], testedVersion: string): string {
  const link = ({ version, source }: ChromeRelease) => `[${version}](${source})`;
  const first = findFirstRelease(getHistoryId(entry));
  const removal = findRemoval(entry, runtimes);
  const isInTestedVersion = entry.api !== "navigator" && runtimes.includes("chromium");
  // A release that added a member to `document.modelContext` is no evidence for `navigator.modelContext`.
  const isOtherApi = entry.api === "navigator" && first?.version !== FIRST_RELEASE.version;
  if (isOtherApi || !(first || isInTestedVersion)) return UNKNOWN;
  const start = first ? link(first) : `${UNKNOWN} (${testedVersion} has it)`;
  return removal ? `${start}, removed in ${link(removal)}` : start;
}

/** `testedVersion` is the Chromium version that the tests run. */
export function getSupport(entry: ApiEntry, testedVersion: string): Support {
  const none = { chrome: UNKNOWN, chromium: "No", firefox: "No", safari: "No", polyfill: "No", chatgpt: UNKNOWN };
  if (entry.api === "draft") return none;
  const runtimes = listRuntimes(entry.id);
  const describe = (runtime: Runtime, text = "Yes") => (runtimes.includes(runtime) ? text : "No");
  const chrome = describeChrome(entry, runtimes, testedVersion);
  if (entry.api === "navigator") return { ...none, chrome, firefox: describe("firefox") };
  return {
    ...none,
    chrome,
    chromium: describe("chromium"),
    firefox: describe("firefox", "On `navigator`"),
    polyfill: entry.kind === "policy" ? UNKNOWN : describe("polyfill"),
    chatgpt: entry.api === "form" ? "No" : (CHATGPT_SUPPORT[entry.id] ?? UNKNOWN),
  };
}
