import { type ProbeFixture, TOOL_NAME, waitForEvent } from "../fixture.ts";
import { expectInBoth, formatCode, formatError, formatJson, type Probe } from "../probe.ts";

const SCHEMA = {
  type: "object",
  properties: { n: { type: "number" }, size: { default: 1 } },
  required: ["n"],
  additionalProperties: false,
};

/** Returns the input that `execute` receives when `executeTool` is called with these arguments after the tool. */
async function getReceivedInput(
  { api, registerTool, findTool }: ProbeFixture,
  ...rest: [input?: unknown, options?: Record<string, never>]
) {
  const inputs: unknown[] = [];
  await registerTool({ inputSchema: SCHEMA, execute: (input: unknown) => inputs.push(input) });
  await api.executeTool(await findTool(), ...rest);
  return formatJson(inputs[0]);
}

export const input: Probe[] = [
  {
    subject: '`{ n: "x", extra: 1 }`, against a schema that forbids both',
    ...expectInBoth(formatJson({ n: "x", extra: 1 })),
    run: (fixture) => getReceivedInput(fixture, { n: "x", extra: 1 }),
  },
  {
    subject: "No input, where the schema has required and default values",
    ...expectInBoth("`{}`"),
    run: (fixture) => getReceivedInput(fixture),
  },
  {
    subject: "`undefined`, then options",
    formerDraft: "`{}`",
    chromium: formatError("TypeError"),
    run: (fixture) => getReceivedInput(fixture, undefined, {}),
  },
  {
    subject: "A JSON string",
    ...expectInBoth(formatError("TypeError")),
    run: (fixture) => getReceivedInput(fixture, "{}"),
  },
];

const createResultProbe = (
  subject: string,
  execute: () => unknown,
  chromium: string,
  formerDraft = chromium,
): Probe => ({
  subject,
  formerDraft,
  chromium,
  async run({ registerTool, callTool }) {
    await registerTool({ execute });
    const text = await callTool();
    return typeof text === "string" ? formatCode(text) : "The value itself, not a string";
  },
});

function createCircularArray() {
  const value: unknown[] = [];
  value.push(value);
  return value;
}

export const results: Probe[] = [
  createResultProbe("Returns `{ a: 1 }`", () => ({ a: 1 }), '`{"a":1}`'),
  createResultProbe("Returns `{ isError: true }`", () => ({ isError: true }), '`{"isError":true}`'),
  createResultProbe("Returns `{ content: [] }`", () => ({ content: [] }), '`{"content":[]}`'),
  createResultProbe("Returns `null`", () => null, "`null`"),
  createResultProbe("Returns an `Error`", () => new Error("probe error"), "`{}`"),
  createResultProbe('Returns `"hi"`', () => "hi", "`hi`", '`"hi"`'),
  createResultProbe('Returns `""`', () => "", "`Operation succeeded`", '`""`'),
  createResultProbe("Returns nothing", () => {}, "`undefined`", formatError("OperationError")),
  createResultProbe(
    "Returns a circular object",
    createCircularArray,
    formatError("UnknownError"),
    formatError("OperationError"),
  ),
  createResultProbe(
    "Throws",
    () => Promise.reject(new Error("probe error")),
    formatError("UnknownError"),
    formatError("OperationError"),
  ),
  {
    subject: "Throws an error with a message",
    ...expectInBoth("The calling script does not receive the message"),
    async run({ registerTool, callTool }) {
      await registerTool({ execute: () => Promise.reject(new Error("a secret")) });
      const isExposed = String(await callTool().catch(({ message }) => message)).includes("a secret");
      return `The calling script ${isExposed ? "receives" : "does not receive"} the message`;
    },
  },
];

/** Starts a call that never settles, and aborts it once it is running. */
async function cancelCall({ api, registerTool, callTool }: ProbeFixture) {
  const steps: string[] = [];
  const controller = new AbortController();
  const execute = (_input: object, { signal }: { signal: AbortSignal }) => {
    signal.onabort = () => steps.push("`signal` aborts");
    controller.abort("reason");
    return new Promise(() => {});
  };
  await registerTool({ execute });
  const cancelEvent = waitForEvent(api, "toolcancel").then((event) => {
    steps.push("`toolcancel` fires");
    return event;
  });
  const reason = await callTool({}, { signal: controller.signal }).catch((thrown) => thrown);
  return { reason, event: await cancelEvent, steps };
}

export const cancelling: Probe[] = [
  {
    subject: "The caller's promise",
    ...expectInBoth("Rejects with the abort reason"),
    async run(fixture) {
      const { reason } = await cancelCall(fixture);
      return reason === "reason" ? "Rejects with the abort reason" : formatCode(reason);
    },
  },
  {
    subject: "In the tool's page",
    ...expectInBoth("`signal` aborts, then `toolcancel` fires"),
    run: async (fixture) => (await cancelCall(fixture)).steps.join(", then "),
  },
];

async function getActivatedEvent({ api, registerTool, callTool }: ProbeFixture) {
  await registerTool();
  const [event] = await Promise.all([waitForEvent(api, "toolactivated"), callTool()]);
  return event;
}

async function getChangeEvent({ api, registerTool }: ProbeFixture) {
  const [event] = await Promise.all([waitForEvent(api, "toolchange"), registerTool()]);
  return event;
}

const describeEvent = (event: Event & { toolName?: string }) =>
  formatCode(event.constructor.name) + (event.toolName === TOOL_NAME ? ", with `toolName`" : "");

export const events: Probe[] = [
  {
    subject: "`toolchange`",
    ...expectInBoth("`Event`"),
    run: (fixture) => getChangeEvent(fixture).then(describeEvent),
  },
  {
    subject: "`toolactivated`",
    ...expectInBoth("`ToolActivatedEvent`, with `toolName`"),
    run: (fixture) => getActivatedEvent(fixture).then(describeEvent),
  },
  {
    subject: "`toolcancel`",
    ...expectInBoth("`ToolCancelEvent`, with `toolName`"),
    run: async (fixture) => describeEvent((await cancelCall(fixture)).event),
  },
  {
    subject: "Registering a tool, then unregistering it",
    ...expectInBoth("`toolchange`, the promise resolves, `toolchange`"),
    async run({ api, registerTool, findTool }) {
      const steps: string[] = [];
      const controller = new AbortController();
      await findTool(); // Flushes events queued by the previous probe.
      api.addEventListener("toolchange", () => steps.push("`toolchange`"));
      await registerTool({}, { signal: controller.signal });
      steps.push("the promise resolves");
      await Promise.all([waitForEvent(api, "toolchange"), controller.abort()]);
      return steps.join(", ");
    },
  },
  {
    subject: "A call starts",
    ...expectInBoth("`execute` begins, then `toolactivated`"),
    async run({ api, registerTool, callTool }) {
      const steps: string[] = [];
      await registerTool({ execute: () => steps.push("`execute` begins") });
      await Promise.all([waitForEvent(api, "toolactivated").then(() => steps.push("`toolactivated`")), callTool()]);
      return steps.join(", then ");
    },
  },
  {
    subject: "The older `toolcanceled` fires",
    ...expectInBoth("No"),
    async run(fixture) {
      const firedEvents: Event[] = [];
      for (const target of [fixture.api, fixture.window])
        target.addEventListener("toolcanceled", (event) => firedEvents.push(event));
      await cancelCall(fixture);
      return firedEvents.length > 0;
    },
  },
  {
    subject: "Any of them reaches `window`, bubbles or can be cancelled",
    ...expectInBoth("No"),
    async run(fixture) {
      const firedEvents: Event[] = [];
      for (const type of ["toolchange", "toolactivated", "toolcancel"]) {
        for (const target of [fixture.api, fixture.window])
          target.addEventListener(type, (event) => firedEvents.push(event));
      }
      await cancelCall(fixture);
      return firedEvents.some((event) => event.target !== fixture.api || event.bubbles || event.cancelable);
    },
  },
];
