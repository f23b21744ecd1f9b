import errors from "../../../../content/errors.json" with { type: "json" };
import {
  type AgentSubmitEvent,
  addFrame,
  getModelContext,
  type ProbeFields,
  type ProbeFixture,
  TOOL,
  TOOL_FORM_ATTRIBUTES,
} from "../fixture.ts";
import { formatCode, formatError, type Probe } from "../probe.ts";

const NO_ERROR = "No error";

/** Allows a call to a member that may not exist, as outdated code does. */
// biome-ignore lint/suspicious/noExplicitAny: the browser's own TypeError is what is being probed
const toUntyped = (value: unknown): any => value;

const registerAndCall = (fixture: ProbeFixture, fields: ProbeFields, input?: unknown) =>
  fixture.registerTool(fields).then(() => fixture.callTool(input));
const callForm = (fixture: ProbeFixture, controls: string, input?: ProbeFields) =>
  fixture.addForm(controls).then(() => fixture.callTool(input));

async function callFormWithResponse({ addForm, callTool }: ProbeFixture, createResponse?: () => unknown) {
  (await addForm()).onsubmit = (event) => {
    event.preventDefault();
    if (createResponse) (event as AgentSubmitEvent).respondWith(createResponse());
  };
  return callTool();
}

async function interruptFormCall({ startPendingFormCall }: ProbeFixture, action: "reset" | "remove") {
  const { form, result } = await startPendingFormCall();
  form[action]();
  return result;
}

/** Settles with the outcome of `handler`, and ignores that of the tool call. */
async function runInSubmitHandler(
  fixture: ProbeFixture,
  handler: (event: AgentSubmitEvent) => Promise<void>,
  isAgentInvoked = true,
) {
  const form = await fixture.addForm();
  return new Promise((resolve, reject) => {
    form.onsubmit = (event) => {
      handler(event as AgentSubmitEvent).then(resolve, reject);
      event.preventDefault();
    };
    if (isAgentInvoked) fixture.callTool().catch(() => {});
    else form.requestSubmit();
  });
}

/** The code that triggers each entry of errors.json. `formerDraft` is the exception that the former draft specifies. */
const ERROR_TRIGGERS: Record<string, Pick<Probe, "run" | "server" | "formerDraft">> = {
  "api-undefined": {
    formerDraft: "TypeError",
    server: { host: "insecure" },
    run: ({ registerTool }) => registerTool(),
  },
  "permissions-policy": {
    formerDraft: "NotAllowedError",
    server: { headers: { "Permissions-Policy": "tools=()" } },
    run: ({ registerTool }) => registerTool(),
  },
  "document-domain": {
    formerDraft: NO_ERROR,
    server: { headers: { "Origin-Agent-Cluster": "?0" } },
    run: ({ registerTool }) => registerTool(),
  },
  "document-not-active": {
    formerDraft: "InvalidStateError",
    async run({ window }) {
      const frame = await addFrame(window.document);
      const api = getModelContext(frame.contentWindow as Window);
      frame.remove();
      return api.registerTool(TOOL);
    },
  },

  "unregister-tool": { formerDraft: "TypeError", run: ({ api }) => toUntyped(api).unregisterTool("t") },
  "provide-context": { formerDraft: "TypeError", run: ({ api }) => toUntyped(api).provideContext({ tools: [] }) },
  "provide-context-on-navigator": {
    formerDraft: "TypeError",
    run: ({ window }) => toUntyped(window.navigator).modelContext.provideContext({ tools: [] }),
  },
  "clear-context": { formerDraft: "TypeError", run: ({ api }) => toUntyped(api).clearContext() },
  "request-user-interaction": {
    formerDraft: "TypeError",
    async run(fixture) {
      const clients: unknown[] = [];
      await registerAndCall(fixture, { execute: (_input: object, client: unknown) => clients.push(client) });
      return toUntyped(clients[0]).requestUserInteraction(async () => {});
    },
  },
  "model-context-testing": {
    formerDraft: "TypeError",
    run: ({ window }) => toUntyped(window.navigator).modelContextTesting.listTools(),
  },

  "duplicate-tool-name": {
    formerDraft: "InvalidStateError",
    run: ({ registerTool }) => registerTool().then(() => registerTool()),
  },
  "invalid-tool-name": {
    formerDraft: "InvalidStateError",
    run: ({ registerTool }) => registerTool({ name: "two words" }),
  },
  "description-required": {
    formerDraft: "InvalidStateError",
    run: ({ registerTool }) => registerTool({ description: "" }),
  },
  "required-member": { formerDraft: "TypeError", run: ({ registerTool }) => registerTool({ execute: undefined }) },
  "execute-not-a-function": {
    formerDraft: "TypeError",
    run: ({ registerTool }) => registerTool({ execute: "search" }),
  },
  "schema-not-an-object": { formerDraft: "TypeError", run: ({ registerTool }) => registerTool({ inputSchema: "{}" }) },
  "circular-structure": {
    formerDraft: "TypeError",
    run: ({ registerTool, window }) => registerTool({ inputSchema: window }),
  },
  "schema-without-json": {
    formerDraft: "TypeError",
    run: ({ registerTool }) => registerTool({ inputSchema: { toJSON() {} } }),
  },
  "insecure-exposed-to": {
    formerDraft: "SecurityError",
    run: ({ registerTool }) => registerTool({}, { exposedTo: ["*"] }),
  },
  "signal-aborted": {
    formerDraft: "AbortError",
    run: ({ registerTool }) => registerTool({}, { signal: AbortSignal.abort() }),
  },

  "invocation-failed": {
    formerDraft: "OperationError",
    run: (fixture) => registerAndCall(fixture, { execute: () => Promise.reject(new Error("probe error")) }),
  },
  "unknown-transient-reason": {
    formerDraft: "NotFoundError",
    async run({ api, registerTool, findTool }) {
      const controller = new AbortController();
      await registerTool({}, { signal: controller.signal });
      const tool = await findTool();
      controller.abort();
      return api.executeTool(tool, {});
    },
  },
  "not-a-registered-tool": { formerDraft: "TypeError", run: ({ api }) => api.executeTool("t", {}) },
  "input-not-an-object": { formerDraft: "TypeError", run: (fixture) => registerAndCall(fixture, {}, "{}") },
  "insecure-from-origins": { formerDraft: "SecurityError", run: ({ api }) => api.getTools({ fromOrigins: ["*"] }) },
  "invalid-origin": {
    formerDraft: "NotSupportedError",
    server: {},
    run: ({ registerInCrossOriginFrame }) =>
      registerInCrossOriginFrame({ sandbox: "allow-scripts", allow: "tools" }, { callsTool: true }),
  },

  "no-submit-button": { run: ({ addForm, callTool }) => addForm("", TOOL_FORM_ATTRIBUTES).then(() => callTool()) },
  "unknown-parameter": { run: (fixture) => callForm(fixture, "", { z: 1 }) },
  "invalid-parameter-value": { run: (fixture) => callForm(fixture, '<input name="n" type="number">', { n: "x" }) },
  "form-validation-failed": {
    async run({ addForm, callTool }) {
      const field = (await addForm('<input name="q" required>')).querySelector("input");
      // `validationMessage` is localized, so replace it with the English text.
      return callTool().catch(({ name, message }) => {
        throw { name, message: message.replace(field?.validationMessage, "Please fill out this field.") };
      });
    },
  },
  "missing-respond-with": { run: (fixture) => callFormWithResponse(fixture) },
  "respond-with-rejected": {
    run: (fixture) => callFormWithResponse(fixture, () => Promise.reject(new Error("probe error"))),
  },
  "form-reset": { run: (fixture) => interruptFormCall(fixture, "reset") },
  "form-changed": { run: (fixture) => interruptFormCall(fixture, "remove") },
  "respond-with-needs-prevent-default": {
    run: (fixture) => runInSubmitHandler(fixture, async (event) => event.respondWith({})),
  },
  "respond-with-too-late": {
    run: (fixture) => runInSubmitHandler(fixture, (event) => fixture.delay().then(() => event.respondWith({}))),
  },
  "respond-with-without-agent": {
    run: (fixture) =>
      runInSubmitHandler(
        fixture,
        async (event) => {
          event.preventDefault();
          event.respondWith({});
        },
        false,
      ),
  },

  "only-on-navigator": {
    formerDraft: NO_ERROR,
    run: ({ window }) => toUntyped(window.document).modelContext.registerTool(TOOL),
  },
  "nothing-to-chain-on": {
    formerDraft: NO_ERROR,
    run: ({ api, signal }) => toUntyped(api).registerTool(TOOL, { signal }).catch(console.warn),
  },
};

// No tested browser produces the messages of the "newer" group.
export const errorMessages: Probe[] = errors
  .filter(({ group }) => group !== "newer")
  .map(({ id, name, message, group }) => {
    const trigger = ERROR_TRIGGERS[id];
    if (!trigger)
      throw new Error(`content/errors.json: no probe triggers the error "${id}". Add one to ERROR_TRIGGERS.`);
    const { formerDraft, run } = trigger;
    const expectedError = formatError(name, message);
    return {
      ...trigger,
      subject: formatCode(id),
      formerDraft: formerDraft && formerDraft !== NO_ERROR ? formatError(formerDraft) : formerDraft,
      ...(group === "firefox" ? { chromium: NO_ERROR, firefox: expectedError } : { chromium: expectedError }),
      async run(fixture) {
        await run(fixture);
        return NO_ERROR;
      },
    };
  });
