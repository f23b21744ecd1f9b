import { createDraftProbe, overrideProperties, PLAIN_TOOL } from "../draft-fixture.ts";
import type { ProbeFields } from "../fixture.ts";
import { formatCode, formatError, formatJson, type Probe } from "../probe.ts";

const PLAIN = "without `naturalLanguageProperties`";
const NUMBER_SCHEMA = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };

/** Formats a JSON value or `undefined` as code, and any other object by its class. */
function describeValue(value: unknown): string {
  const className = Object.prototype.toString.call(value).slice(8, -1);
  const isInstance = typeof value === "object" && !["Object", "Array", "Null"].includes(className);
  return isInstance ? `A ${formatCode(className)}` : formatJson(value);
}

const createInputProbe = (subject: string, expected: string, input: unknown, fields?: ProbeFields) =>
  createDraftProbe(subject, expected, async ({ registerAndFind }) => {
    const inputs: unknown[] = [];
    const tool = await registerAndFind({ ...fields, execute: (received: unknown) => inputs.push(received) });
    await tool.execute(input);
    return describeValue(inputs[0]);
  });

export const draftCalling: Probe[] = [
  createInputProbe(
    '`{ n: "x" }`, where the schema requires a number',
    formatJson({ n: "x" }),
    { n: "x" },
    overrideProperties({ inputSchema: NUMBER_SCHEMA }),
  ),
  createInputProbe("No input", "`{}`", undefined),
  createInputProbe("A JSON string", formatError("TypeError"), "{}"),
  createInputProbe("A `Map`", "`{}`", new Map([[1, 2]])),
  createInputProbe(`A \`Map\`, for a tool ${PLAIN}`, "A `Map`", new Map([[1, 2]]), PLAIN_TOOL),
  createInputProbe(
    `An object that holds a function, for a tool ${PLAIN}`,
    formatError("DataCloneError"),
    { callback() {} },
    PLAIN_TOOL,
  ),
  createDraftProbe(
    "An old `Tool`, after its name is registered again",
    formatError("NotFoundError"),
    async (fixture) => {
      const controller = new AbortController();
      const tool = await fixture.registerAndFind({ signal: controller.signal });
      controller.abort();
      await fixture.registerTool();
      return tool.execute().then(() => "Runs");
    },
  ),
  createDraftProbe(
    "A `signal` that aborts during the call",
    "Rejects with the abort reason, and the callback's `signal` aborts",
    async ({ registerAndFind }) => {
      const controller = new AbortController();
      const callbackAbort = Promise.withResolvers();
      const execute = (_input: object, { signal }: { signal: AbortSignal }) => {
        signal.onabort = callbackAbort.resolve;
        controller.abort("the abort reason");
        return callbackAbort.promise;
      };
      const tool = await registerAndFind({ execute });
      const outcome = await tool.execute({}, { signal: controller.signal }).then(
        () => "Resolves",
        (reason) => `Rejects with ${reason}`,
      );
      await callbackAbort.promise;
      return `${outcome}, and the callback's \`signal\` aborts`;
    },
  ),
  createDraftProbe("A tool that is unregistered during the call", "The call still resolves", async (fixture) => {
    const controller = new AbortController();
    const execute = () => {
      controller.abort();
      return fixture.delay();
    };
    const tool = await fixture.registerAndFind({ execute, signal: controller.signal });
    return tool.execute().then(() => "The call still resolves");
  }),
];

const createResultProbe = (subject: string, expected: string, execute: () => unknown, fields?: ProbeFields) =>
  createDraftProbe(subject, expected, async ({ registerAndFind }) =>
    describeValue(await (await registerAndFind({ ...fields, execute })).execute()),
  );

export const draftResults: Probe[] = [
  createResultProbe("Returns `{ a: 1 }`", formatJson({ a: 1 }), () => ({ a: 1 })),
  createResultProbe('Returns `"hi"`', '`"hi"`', () => "hi"),
  createResultProbe("Returns `{ isError: true }`", formatJson({ isError: true }), () => ({ isError: true })),
  createResultProbe("Returns nothing", "`null`", () => {}),
  createResultProbe(`Returns nothing, in a tool ${PLAIN}`, "`undefined`", () => {}, PLAIN_TOOL),
  createResultProbe("Returns `new Date(0)`", '`"1970-01-01T00:00:00.000Z"`', () => new Date(0)),
  createResultProbe(`Returns \`new Date(0)\`, in a tool ${PLAIN}`, "A `Date`", () => new Date(0), PLAIN_TOOL),
  createResultProbe("Returns a `BigInt`", formatError("OperationError"), () => 1n),
  createDraftProbe(
    'Throws `new RangeError("Too large")`',
    'Rejects with a `ToolExecutionError`, whose `message` is `"Too large"` and whose `cause` is a `RangeError`',
    async ({ registerAndFind }) => {
      const tool = await registerAndFind({ execute: () => Promise.reject(new RangeError("Too large")) });
      return tool
        .execute()
        .then(
          describeValue,
          ({ name, message, cause }) =>
            `Rejects with a ${formatCode(name)}, whose \`message\` is ${formatJson(message)} and whose \`cause\` is a ${formatCode(cause?.name)}`,
        );
    },
  ),
];
