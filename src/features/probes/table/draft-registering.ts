import { createDraftProbe, type DraftFixture, overrideProperties, PLAIN_TOOL, PROPERTIES } from "../draft-fixture.ts";
import { addFrame, type ProbeFields, TOOL_NAME, waitForEvent } from "../fixture.ts";
import { formatCode, formatError, formatJson, type Probe } from "../probe.ts";

const TYPE_ERROR = formatError("TypeError");
const INVALID_STATE = formatError("InvalidStateError");
const SECURITY_ERROR = formatError("SecurityError");

const createRegistrationProbe = (subject: string, expected: string, ...tools: ProbeFields[]) =>
  createDraftProbe(subject, expected, async ({ registerTool }) => {
    for (const tool of tools) await registerTool(tool);
    return "Registers";
  });

/** Returns the distinct values of the registered tool's three hints. */
async function describeHints({ registerAndFind }: DraftFixture, annotations: ProbeFields) {
  const tool = await registerAndFind(overrideProperties({ annotations }));
  const values = new Set(Object.values(tool.annotations as ProbeFields));
  return `Registers, with the hints ${[...values].map(formatJson).sort().join(", ")}`;
}

async function describeAfterAbort({ findTool }: DraftFixture, register: (signal: AbortSignal) => Promise<void>) {
  const controller = new AbortController();
  await register(controller.signal);
  controller.abort();
  return (await findTool()) ? "The tool stays registered" : "The tool is unregistered";
}

export const draftRegistering: Probe[] = [
  createDraftProbe(
    "A flat descriptor, as for `document.modelContext`",
    'Registers, but `description` is `""` and `inputSchema` is `null`',
    async ({ registerAndFind }) => {
      const { description, inputSchema } = await registerAndFind({ ...PLAIN_TOOL, ...PROPERTIES });
      return `Registers, but \`description\` is ${formatJson(description)} and \`inputSchema\` is ${formatJson(inputSchema)}`;
    },
  ),
  createDraftProbe("`signal` in a second argument, then aborted", "The tool stays registered", (fixture) =>
    describeAfterAbort(fixture, (signal) => fixture.registerTool({}, { signal })),
  ),
  createDraftProbe("`signal` in the descriptor, then aborted", "The tool is unregistered", (fixture) =>
    describeAfterAbort(fixture, (signal) => fixture.registerTool({ signal })),
  ),
  createRegistrationProbe("No `inputSchema`", TYPE_ERROR, overrideProperties({ inputSchema: undefined })),
  createRegistrationProbe("No `outputSchema`", TYPE_ERROR, overrideProperties({ outputSchema: undefined })),
  createDraftProbe("Boolean hints, such as `readOnlyHint: true`", 'Registers, with the hints `"unknown"`', (fixture) =>
    describeHints(fixture, {
      readOnlyHint: true,
      untrustedContentHint: true,
      consequentialHint: true,
      debugging: true,
    }),
  ),
  createRegistrationProbe(
    'A misspelled enum value, such as `effectHint: "consequental"`',
    TYPE_ERROR,
    overrideProperties({ annotations: { effectHint: "consequental" } }),
  ),
  createDraftProbe('Only `effectHint: "none"`', 'Registers, with the hints `"none"`, `"unknown"`', (fixture) =>
    describeHints(fixture, { effectHint: "none" }),
  ),
  createRegistrationProbe("`naturalLanguageProperties: null`", TYPE_ERROR, { naturalLanguageProperties: null }),
  createRegistrationProbe("An empty `description`", INVALID_STATE, overrideProperties({ description: "" })),
  createRegistrationProbe("A name of 128 characters", "Registers", { name: "a".repeat(128) }),
  createRegistrationProbe("A name of 129 characters", INVALID_STATE, { name: "a".repeat(129) }),
  createRegistrationProbe("The same name twice", INVALID_STATE, {}, {}),
  createDraftProbe("A `signal` that is already aborted", formatError("AbortError"), ({ registerTool }) =>
    registerTool({ signal: AbortSignal.abort() }).then(() => "Registers"),
  ),
  createRegistrationProbe('`exposedToOrigins: ["*"]`', SECURITY_ERROR, { exposedToOrigins: ["*"] }),
  createRegistrationProbe('`composedUnderAncestorOrigins: ["*"]`', "Registers", {
    composedUnderAncestorOrigins: ["*"],
  }),
];

export const draftListing: Probe[] = [
  createDraftProbe("`tools`, immediately after `new ToolSource(window)`", "`[]`", async (fixture) => {
    await fixture.registerTool();
    return formatJson(fixture.createSource().tools);
  }),
  createDraftProbe("The order of `b`, `a` and `C`", "`C`, `a`, `b`", async ({ registerTool, loadSource }) => {
    const names = ["b", "a", "C"];
    for (const name of names) await registerTool({ name });
    const listedNames = (await loadSource()).tools.map(({ name }) => String(name));
    return listedNames
      .filter((name) => names.includes(name))
      .map(formatCode)
      .join(", ");
  }),
  createDraftProbe("`tools` is frozen", "Yes", async ({ registerTool, loadSource }) => {
    await registerTool();
    return Object.isFrozen((await loadSource()).tools);
  }),
  createDraftProbe("A `Tool` is the same object after a `change` event", "No", async ({ registerTool, loadSource }) => {
    await registerTool();
    const source = await loadSource();
    const tool = source.tools.find(({ name }) => name === TOOL_NAME);
    await Promise.all([waitForEvent(source, "change"), registerTool({ name: "second" })]);
    return source.tools.some((candidate) => candidate === tool);
  }),
  createDraftProbe("`JSON.stringify(tool)`", "`{}`", async ({ registerAndFind }) =>
    formatJson(await registerAndFind()),
  ),
  createDraftProbe("`annotations`, if none were registered", "`null`", async ({ registerAndFind }) =>
    formatJson((await registerAndFind()).annotations),
  ),
  createDraftProbe("Aborting the source's `signal`", "`tools` is `[]`, then `change` fires", async (fixture) => {
    const controller = new AbortController();
    await fixture.registerTool();
    const source = await fixture.loadSource({ signal: controller.signal });
    controller.abort();
    const tools = formatJson(source.tools);
    await waitForEvent(source, "change");
    return `\`tools\` is ${tools}, then \`change\` fires`;
  }),
  createDraftProbe("`new ToolSource(document)`", TYPE_ERROR, ({ createSource, window }) => {
    createSource({}, window.document);
    return "No error";
  }),
  createDraftProbe("The window of a removed iframe", INVALID_STATE, async ({ createSource, window }) => {
    const frame = await addFrame(window.document);
    const { contentWindow } = frame;
    frame.remove();
    createSource({}, contentWindow);
    return "No error";
  }),
  createDraftProbe('`fromOrigins: ["*"]`', SECURITY_ERROR, ({ createSource }) => {
    createSource({ fromOrigins: ["*"] });
    return "No error";
  }),
];
