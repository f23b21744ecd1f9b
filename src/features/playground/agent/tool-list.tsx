import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { getElementById, isRepeatClick } from "../../../ui/dom.ts";
import { toSitePath } from "../../../ui/site-path.ts";
import { NoticeText } from "../notice.tsx";
import type { Run } from "../run.ts";
import { type ToolListing, toToolListing } from "../sandbox/protocol.ts";
import type { RegisteredTool } from "../tool-proxies.ts";
import { CallForm, type ToolCaller } from "./call-form.tsx";
import { JsonBlock } from "./json-block.tsx";

/** Whether the user opened or closed each card, by tool name. It persists across runs. */
const isOpenByToolName = new Map<string, boolean>();

const LISTING_TITLES = {
  script: "As listed",
  form: "Schema derived by the playground",
  "native-form": "Schema derived by your browser",
};
const FORM_PENDING_MESSAGE = "Waiting for the form. Without toolautosubmit, press its submit button in the preview.";

const compareTools = (a: RegisteredTool, b: RegisteredTool) =>
  Number(a.kind !== "script") - Number(b.kind !== "script") || (a.tool.name < b.tool.name ? -1 : 1);

interface DisclosureProps {
  class: string;
  summary: ComponentChildren;
  /** Applies until the user toggles the element. */
  isOpenByDefault?: boolean;
  onUserToggle?(isOpen: boolean): void;
  onInteract?(): void;
  children: ComponentChildren;
}

/** Renders its content lazily, since a page may register hundreds of tools. */
function Disclosure(props: DisclosureProps) {
  const { class: className, summary, isOpenByDefault = false, onUserToggle, onInteract, children } = props;
  const [userChoice, setUserChoice] = useState<boolean>();
  const isOpen = userChoice ?? isOpenByDefault;
  function handleToggle({ currentTarget: { open } }: { currentTarget: HTMLDetailsElement }) {
    if (open === isOpen) return;
    onUserToggle?.(open);
    setUserChoice(open);
  }
  return (
    <details class={className} open={isOpen} onToggle={handleToggle} onFocusIn={onInteract} onClickCapture={onInteract}>
      <summary>{summary}</summary>
      {(isOpen || userChoice !== undefined) && children}
    </details>
  );
}

interface ToolCardProps {
  tool: ToolListing;
  /** The tool whose card is open although the user did not open it. */
  defaultTool: ToolListing | undefined;
  label?: string | undefined;
  children: ComponentChildren;
}

function ToolCard({ tool, defaultTool, label, children }: ToolCardProps) {
  /** After the user interacts with the list, a later registration must not close the open card. */
  function pinDefaultTool() {
    if (defaultTool && !isOpenByToolName.has(defaultTool.name)) isOpenByToolName.set(defaultTool.name, true);
  }
  const { name, title, description, annotations } = tool;
  const hints = Object.entries(annotations ?? {}).flatMap(([hint, value]: [string, unknown]) => {
    if (typeof value === "string") return value === "unknown" ? [] : [`${hint}: ${value}`];
    return value ? [hint] : [];
  });
  const summary = (
    <>
      <code>{name}</code>
      {title && ` ${title}`}
      {[...hints, label].map((text) => text && [" ", <small key={text}>{text}</small>])}
    </>
  );
  return (
    <Disclosure
      class="tool"
      summary={summary}
      isOpenByDefault={isOpenByToolName.get(name) ?? tool === defaultTool}
      onInteract={pinDefaultTool}
      onUserToggle={(isOpen) => isOpenByToolName.set(name, isOpen)}
    >
      <p>{description}</p>
      {children}
    </Disclosure>
  );
}

interface ToolDetailsProps extends RegisteredTool {
  caller: ToolCaller;
  isUnregistered: boolean;
  onCall(): void;
  onUnregister(): void;
}

function ToolDetails({ onUnregister, ...callFormProps }: ToolDetailsProps) {
  const { tool, kind, registration } = callFormProps;
  function handleUnregister(event: MouseEvent) {
    if (isRepeatClick(event)) return;
    getElementById("tools").focus({ preventScroll: true });
    registration?.unregister();
    onUnregister();
  }
  return (
    <>
      <Disclosure
        class="listing"
        summary={kind === "script" ? "Schema and annotations" : "Schema"}
        isOpenByDefault={kind !== "script"}
      >
        <JsonBlock
          title={LISTING_TITLES[kind]}
          text={JSON.stringify(kind === "script" ? toToolListing(tool) : tool.inputSchema)}
        />
      </Disclosure>
      <CallForm {...callFormProps} pendingMessage={kind === "script" ? "Waiting for the tool…" : FORM_PENDING_MESSAGE}>
        <button
          type="button"
          class="button unregister"
          hidden={!registration || callFormProps.isUnregistered}
          onClick={handleUnregister}
        >
          Unregister
        </button>
      </CallForm>
      {kind !== "script" && (
        <p class="hint">
          The playground fills and submits the form as Chromium does, since a browser cannot call it in a sandbox.
        </p>
      )}
    </>
  );
}

export function ToolList({ run, caller }: { run: Run; caller: ToolCaller }) {
  const { phase, tools, missingToolMessages, notices } = run;
  // A tool may unregister itself during a call. Its card stays in the list to display the result.
  const [lastCalledTool, setLastCalledTool] = useState<RegisteredTool>();
  const unregisteredTool = tools.some(({ tool }) => tool.name === lastCalledTool?.tool.name)
    ? undefined
    : lastCalledTool;
  const displayedTools = (unregisteredTool ? [...tools, unregisteredTool] : tools).toSorted(compareTools);
  // Derived from the current list on each render, so the order and timing of registrations have no effect.
  const listedTools = displayedTools.map(({ tool }) => tool);
  const defaultTool = listedTools.some(({ name }) => isOpenByToolName.get(name)) ? undefined : listedTools[0];
  return (
    <>
      {displayedTools.map((entry) => (
        <ToolCard
          key={entry.tool.name}
          tool={entry.tool}
          defaultTool={defaultTool}
          label={entry === unregisteredTool ? "unregistered" : entry.kind === "script" ? undefined : "form"}
        >
          <ToolDetails
            {...entry}
            caller={caller}
            isUnregistered={entry === unregisteredTool}
            onCall={() => setLastCalledTool(entry)}
            onUnregister={() => lastCalledTool?.tool.name === entry.tool.name && setLastCalledTool(undefined)}
          />
        </ToolCard>
      ))}
      {phase !== "starting" && tools.length === 0 && (
        <p class="no-tools">
          {missingToolMessages.length > 0 ? "An agent sees no tools." : "No tools are registered."}
        </p>
      )}
      {phase !== "starting" && missingToolMessages.length > 0 && (
        <div class="notice run-notices missing-tools">
          {missingToolMessages.map((text) => (
            <NoticeText key={text} text={text} />
          ))}
          <a href={toSitePath("/reference/migration/")}>Write code that works under every API</a>
        </div>
      )}
      {notices.length > 0 && (
        <div class="notice run-notices">
          {notices.map((notice) => (
            <NoticeText key={notice} {...notice} />
          ))}
          {notices.some(({ url }) => url) && (
            <small>The frame has no network access. Replace each script URL with the script's code.</small>
          )}
        </div>
      )}
    </>
  );
}
