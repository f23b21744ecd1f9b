import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { isRepeatClick } from "../../../ui/dom.ts";
import type { ActivityLogger } from "../activity-log.tsx";
import { BLOCKING_TIMEOUT_SECONDS } from "../sandbox/protocol.ts";
import type { RegisteredTool } from "../tool-proxies.ts";
import { ArgumentEditor } from "./argument-editor.tsx";
import { type CallResult, CallResultView } from "./outcome.tsx";
import { createInitialArguments, listParameters, parseToolArguments, type SchemaParameter } from "./parameters.ts";

export interface ToolCaller {
  isNative: boolean;
  log: ActivityLogger;
}

interface Props extends RegisteredTool {
  caller: ToolCaller;
  /** Shown while a call is pending. */
  pendingMessage: string;
  /** Whether the tool is unregistered. The form then only displays its last result. */
  isUnregistered?: boolean;
  onCall?(): void;
  /** Additional toolbar buttons. */
  children?: ComponentChildren;
}

/** The arguments that the user typed, by tool name. They persist across runs. */
const argumentsByToolName = new Map<string, { text: string; parameters: SchemaParameter[] }>();

const removeWhitespace = (text: string) => text.replace(/\s/g, "");

/** Calls a tool as an agent would. */
export function CallForm(props: Props) {
  const { tool, kind, execute, caller, registration, pendingMessage, isUnregistered, onCall, children } = props;
  const { isNative, log } = caller;
  const isForm = kind !== "script";
  // Memoized by JSON text: `getTools()` returns a new copy each time, and re-registration can change the schema.
  const schemaText = JSON.stringify(tool.inputSchema ?? {});
  const { schema, parameters } = useMemo(() => {
    const schema = JSON.parse(schemaText);
    return { schema, parameters: listParameters(schema) };
  }, [schemaText]);
  const [savedArguments, setSavedArguments] = useState(argumentsByToolName.get(tool.name));
  const text = useMemo(() => createInitialArguments(parameters, savedArguments), [parameters, savedArguments]);
  const [pendingCall, setPendingCall] = useState<{ controller: AbortController; isSlow: boolean }>();
  const [callResult, setCallResult] = useState<CallResult>();
  const jsonRef = useRef<HTMLTextAreaElement>(null);

  function saveArguments(text: string) {
    argumentsByToolName.set(tool.name, { text, parameters });
    setSavedArguments({ text, parameters });
  }

  async function callTool(input: unknown, signal: AbortSignal) {
    try {
      const result = await execute(input, signal);
      log("result", String(result));
      return { result };
    } catch (error) {
      log("error", `The call was rejected: ${error}`);
      return { rejection: String(error) };
    }
  }

  async function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (pendingCall || isUnregistered) return;
    const { input, parseError } = parseToolArguments(text);
    if (parseError) return jsonRef.current?.focus();
    // Parsing rounds large numbers and drops duplicate keys, so update the text to match what is sent.
    const serializedInput = JSON.stringify(input);
    if (removeWhitespace(serializedInput) !== removeWhitespace(text)) saveArguments(serializedInput);
    log("call", `${tool.name} ${serializedInput}`);

    onCall?.();
    const controller = new AbortController();
    const slowCallTimerId = setTimeout(setPendingCall, BLOCKING_TIMEOUT_SECONDS * 1000, { controller, isSlow: true });
    setPendingCall({ controller, isSlow: false });
    setCallResult(undefined);
    if (registration) registration.outcome = undefined;
    setCallResult({ ...(await callTool(input, controller.signal)), outcome: registration?.outcome });
    clearTimeout(slowCallTimerId);
    setPendingCall(undefined);
  }

  return (
    <form onSubmit={handleSubmit} aria-label={`Call ${tool.name}`}>
      <ArgumentEditor
        {...{ schema, parameters, text }}
        onTextChange={saveArguments}
        isForm={isForm}
        jsonRef={jsonRef}
      />
      <div class="toolbar">
        {/* `aria-disabled`, unlike `disabled`, leaves the keyboard focus where it is. */}
        <button
          type="submit"
          class="button primary"
          aria-disabled={Boolean(pendingCall || isUnregistered)}
          onClick={(event) => isRepeatClick(event) && event.preventDefault()}
        >
          Call tool
        </button>
        <button
          type="button"
          class="button"
          aria-disabled={!pendingCall}
          onClick={() => pendingCall?.controller.abort()}
        >
          Cancel
        </button>
        {children}
      </div>
      <div class="outcome" aria-live="polite">
        {pendingCall?.isSlow && !isForm ? (
          <p class="notice">
            <b>No result after {BLOCKING_TIMEOUT_SECONDS} s.</b> The promise that <code>execute</code> returned has not
            settled. Unless it is waiting for you in the preview, or for a slow store, an agent would wait indefinitely.
          </p>
        ) : (
          pendingCall && <p class="hint">{pendingMessage}</p>
        )}
        {callResult && <CallResultView result={callResult} isNative={isNative} />}
      </div>
    </form>
  );
}
