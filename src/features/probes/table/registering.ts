import { addFrame, getModelContext, type ProbeFields, type ProbeFixture, TOOL, TOOL_NAME } from "../fixture.ts";
import { expectInBoth, formatCode, formatError, formatJson, type Probe } from "../probe.ts";

const REJECTED = formatError("InvalidStateError");

const createRegistrationProbe = (subject: string, expected: string, ...tools: ProbeFields[]): Probe => ({
  subject,
  ...expectInBoth(expected),
  async run({ registerTool }) {
    for (const tool of tools) await registerTool(tool);
    return "Registers";
  },
});

async function registerAndFind({ registerTool, findTool }: ProbeFixture, fields?: ProbeFields): Promise<ProbeFields> {
  await registerTool(fields);
  return (await findTool()) as ProbeFields;
}

async function describeListedFields(fixture: ProbeFixture, fields: ProbeFields): Promise<string> {
  const entry = await registerAndFind(fixture, fields);
  return Object.keys(fields).some((field) => entry[field]) ? "Kept" : "Dropped";
}

async function describeListedHints(fixture: ProbeFixture, annotations: ProbeFields): Promise<string> {
  const hints = (await registerAndFind(fixture, { annotations })).annotations as ProbeFields;
  const retainedHints = Object.keys(annotations).filter((hint) => hints[hint]);
  return retainedHints.length === Object.keys(annotations).length
    ? "Kept"
    : retainedHints.map(formatCode).join(", ") || "Dropped";
}

export const registering: Probe[] = [
  createRegistrationProbe("A name of 128 characters", "Registers", { name: "a".repeat(128) }),
  createRegistrationProbe("A name of 129 characters", REJECTED, { name: "a".repeat(129) }),
  createRegistrationProbe("The name `1st.a-b_c`", "Registers", { name: "1st.a-b_c" }),
  createRegistrationProbe("The name `café`", REJECTED, { name: "café" }),
  createRegistrationProbe("`dup`, then `DUP`", "Registers", { name: "dup" }, { name: "DUP" }),
  createRegistrationProbe("The same name twice", REJECTED, {}, {}),
  createRegistrationProbe("A description of only spaces", "Registers", { description: " " }),
  createRegistrationProbe('The schema `{ type: "banana" }`', "Registers", { inputSchema: { type: "banana" } }),
  {
    subject: "An empty object",
    ...expectInBoth("Rejects, and does not throw"),
    run: ({ api }) =>
      Promise.resolve(api.registerTool({})).then(
        () => "Registers",
        () => "Rejects, and does not throw",
      ),
  },
  {
    subject: "An unknown field, such as `endpoint`",
    ...expectInBoth("Dropped"),
    run: (fixture) => describeListedFields(fixture, { endpoint: "/" }),
  },
  {
    subject: "`outputSchema`",
    formerDraft: "Kept",
    chromium: "Dropped",
    run: (fixture) => describeListedFields(fixture, { outputSchema: {} }),
  },
];

export const annotations: Probe[] = [
  {
    subject: "The four hints",
    ...expectInBoth("Kept"),
    run: (fixture) =>
      describeListedHints(fixture, {
        readOnlyHint: true,
        untrustedContentHint: true,
        consequentialHint: true,
        debugging: true,
      }),
  },
  {
    subject: "MCP's `destructiveHint`, `idempotentHint` and `openWorldHint`",
    ...expectInBoth("Dropped"),
    run: (fixture) =>
      describeListedHints(fixture, { destructiveHint: true, idempotentHint: true, openWorldHint: true }),
  },
  {
    subject: 'A hint set to the string `"false"`',
    ...expectInBoth("`true`"),
    run: async (fixture) =>
      formatJson(
        ((await registerAndFind(fixture, { annotations: { debugging: "false" } })).annotations as ProbeFields)
          .debugging,
      ),
  },
];

export const unregistering: Probe[] = [
  {
    subject: "The name can be registered again immediately",
    ...expectInBoth("Yes"),
    async run({ registerTool }) {
      const controller = new AbortController();
      await registerTool({}, { signal: controller.signal });
      controller.abort();
      return registerTool().then(() => true);
    },
  },
  {
    subject: "A call in progress still delivers its result",
    ...expectInBoth("Yes"),
    async run({ registerTool, callTool, delay }) {
      const controller = new AbortController();
      const execute = () => {
        controller.abort();
        return delay().then(() => 42);
      };
      await registerTool({ execute }, { signal: controller.signal });
      return String(await callTool()) === "42";
    },
  },
];

export const listing: Probe[] = [
  {
    subject: "An entry is",
    formerDraft: "A `Tool`",
    chromium: "A plain object",
    async run(fixture) {
      const kind = Object.prototype.toString.call(await registerAndFind(fixture)).slice(8, -1);
      return kind === "Object" ? "A plain object" : `A ${formatCode(kind)}`;
    },
  },
  {
    subject: "Its window is in",
    formerDraft: "`source`",
    chromium: "`window`",
    async run(fixture) {
      const entry = await registerAndFind(fixture);
      return formatCode(["source", "window"].find((field) => entry[field] === fixture.window));
    },
  },
  {
    subject: "A schema that was not given",
    formerDraft: "`null`",
    chromium: "`undefined`",
    run: async (fixture) => formatJson((await registerAndFind(fixture)).inputSchema),
  },
  {
    subject: "`JSON.stringify(entry)`",
    formerDraft: "`{}`",
    chromium: formatError("TypeError"),
    run: async (fixture) => formatJson(await registerAndFind(fixture)),
  },
  {
    subject: "Calling a copy, `{ ...entry }`",
    formerDraft: formatError("TypeError"),
    chromium: "Works",
    run: async (fixture) => fixture.api.executeTool({ ...(await registerAndFind(fixture)) }, {}).then(() => "Works"),
  },
  {
    subject: "Calling an old entry, once its name is registered again",
    formerDraft: formatError("NotFoundError"),
    chromium: "Runs the new tool",
    async run({ api, registerTool, findTool }) {
      const controller = new AbortController();
      await registerTool({ execute: () => 1 }, { signal: controller.signal });
      const entry = await findTool();
      controller.abort();
      await registerTool({ execute: () => 2 });
      return `Runs the ${(await api.executeTool(entry, {})) === "2" ? "new" : "old"} tool`;
    },
  },
  {
    subject: "The order of `b`, `a` and `C`",
    ...expectInBoth("`C`, `a`, `b`"),
    async run({ api, registerTool }) {
      const names = ["b", "a", "C"];
      for (const name of names) await registerTool({ name });
      const listedNames = (await api.getTools()).map(({ name }) => String(name));
      return listedNames
        .filter((name) => names.includes(name))
        .map(formatCode)
        .join(", ");
    },
  },
  {
    subject: "One name in a page and in its same-origin frame",
    ...expectInBoth("Listed twice"),
    async run({ window, api, registerTool }) {
      const { contentWindow } = await addFrame(window.document);
      await getModelContext(contentWindow as Window).registerTool(TOOL);
      await registerTool();
      const { length } = (await api.getTools()).filter(({ name }) => name === TOOL_NAME);
      return length === 2 ? "Listed twice" : `${length} listed`;
    },
  },
];
