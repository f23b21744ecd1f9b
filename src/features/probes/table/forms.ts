import {
  type AgentSubmitEvent,
  getModelContext,
  type ProbeFields,
  TOOL_FORM_ATTRIBUTES,
  TOOL_NAME,
  waitForEvent,
} from "../fixture.ts";
import { formatCode, formatError, formatJson, type Probe } from "../probe.ts";

const REJECTED = formatError("UnknownError");

const createAttributeProbe = (subject: string, attributes: string, chromium: string): Probe => ({
  subject,
  chromium,
  async run({ api, addForm, window }) {
    await addForm("", attributes);
    const tools = await api.getTools();
    const tool = tools.find(
      ({ name, source, window: ownerWindow }) => (source ?? ownerWindow) === window && name !== "last",
    );
    return tool ? `A tool${tool.title ? `, titled ${formatCode(tool.title)}` : ""}` : "No tool, and no error";
  },
});

const createCallProbe = (
  subject: string,
  controls: string,
  input: ProbeFields,
  chromium: string,
  attributes?: string,
): Probe => ({
  subject,
  chromium,
  async run({ addForm, callTool }) {
    await addForm(controls, attributes);
    return `Submits ${formatJson(JSON.parse(String(await callTool(input))))}`;
  },
});

export const formAttributes: Probe[] = [
  createAttributeProbe("No `tooldescription`", `toolname="${TOOL_NAME}"`, "No tool, and no error"),
  createAttributeProbe("An empty `tooldescription`", `toolname="${TOOL_NAME}" tooldescription`, "A tool"),
  createAttributeProbe("An invalid `toolname`", 'toolname="two words" tooldescription="d"', "No tool, and no error"),
  createAttributeProbe(
    "`tool-name`, with a hyphen",
    `tool-name="${TOOL_NAME}" tooldescription="d"`,
    "No tool, and no error",
  ),
  createAttributeProbe('`tooltitle="Search"`', `${TOOL_FORM_ATTRIBUTES} tooltitle="Search"`, "A tool, titled `Search`"),
  {
    subject: "A name that a script already has",
    chromium: "The script's tool stays, with no error",
    async run({ registerTool, addForm, findTool }) {
      await registerTool({ description: "script" });
      await addForm();
      return `The ${(await findTool())?.description === "script" ? "script's tool stays" : "form wins"}, with no error`;
    },
  },
  {
    subject: '`toolautosubmit="false"`',
    chromium: "Submits itself",
    async run({ addForm, callTool }) {
      await addForm("", `${TOOL_FORM_ATTRIBUTES} toolautosubmit="false"`); // The form has no button, so only autosubmit can submit it.
      return callTool().then(() => "Submits itself");
    },
  },
];

export const formCalls: Probe[] = [
  createCallProbe("A number for a text field", '<input name="q">', { q: 7 }, `Submits ${formatJson({ q: "7" })}`),
  createCallProbe("An option that is not listed", '<select name="s"><option>a</select>', { s: "b" }, REJECTED),
  createCallProbe("1.5 for a number field with no `step`", '<input name="n" type="number">', { n: 1.5 }, REJECTED),
  {
    subject: '`{ q: "first" }`, then `{}`, where `q` is required',
    chromium: `Submits ${formatJson({ q: "first" })} again`,
    async run({ addForm, callTool }) {
      await addForm('<input name="q" required>');
      await callTool({ q: "first" });
      return `Submits ${formatJson(JSON.parse(String(await callTool())))} again`;
    },
  },
  {
    subject: "`form.reset()` in the submit handler",
    chromium: REJECTED,
    async run({ addForm, callTool, delay }) {
      const form = await addForm();
      form.onsubmit = (event) => {
        event.preventDefault();
        (event as AgentSubmitEvent).respondWith(delay().then(() => ({})));
        form.reset();
      };
      return callTool().then(() => "Responds");
    },
  },
  {
    subject: "The order of events, with `toolautosubmit`",
    chromium: "`input`, `change`, `submit`, `toolactivated`",
    async run({ api, addForm, callTool }) {
      const form = await addForm('<input name="q">');
      const firedEvents: string[] = [];
      const eventPromises = ["input", "change", "submit", "toolactivated"].map((type) =>
        waitForEvent(type === "toolactivated" ? api : form, type).then(() => firedEvents.push(formatCode(type))),
      );
      await Promise.all([...eventPromises, callTool({ q: "x" })]);
      return firedEvents.join(", ");
    },
  },
  createCallProbe("No `toolautosubmit`, and no submit button", "", {}, REJECTED, TOOL_FORM_ATTRIBUTES),
  createCallProbe(
    "No `toolautosubmit`, and a disabled button",
    "<button disabled></button>",
    {},
    REJECTED,
    TOOL_FORM_ATTRIBUTES,
  ),
  {
    subject: "No `toolautosubmit`, and a button",
    chromium: "The button gets focus, and the call waits for a click",
    async run({ window, delay, startPendingFormCall }) {
      const { form, result } = await startPendingFormCall();
      const button = form.querySelector("button");
      const focus = window.document.activeElement === button ? "gets focus" : "gets no focus";
      const isPending = await Promise.race([result.then(() => false), delay().then(() => true)]);
      await Promise.all([button?.click(), result]);
      return `The button ${focus}, and the call ${isPending ? "waits for a click" : "does not wait"}`;
    },
  },
  {
    subject: "While it waits, `:tool-form-active` and `:tool-submit-active` match",
    chromium: "Yes",
    async run({ startPendingFormCall }) {
      const { form, result } = await startPendingFormCall();
      const matched = form.matches(":tool-form-active:has(:tool-submit-active)");
      await Promise.all([form.requestSubmit(), result]);
      return matched;
    },
  },
  {
    subject: "`agentInvoked`, when the button is clicked later",
    chromium: "`true`",
    async run({ startPendingFormCall }) {
      const { form, result } = await startPendingFormCall();
      const [event] = await Promise.all([
        waitForEvent<AgentSubmitEvent>(form, "submit"),
        form.querySelector("button")?.click(),
        result,
      ]);
      return formatCode(event.agentInvoked);
    },
  },
  {
    subject: "The form navigates",
    chromium: "The call resolves `null`",
    server: {},
    async run({ addForm, findTool }) {
      (await addForm("", `${TOOL_FORM_ATTRIBUTES} toolautosubmit action="/frame"`)).onsubmit = null;
      return `The call resolves ${formatCode(await getModelContext(window).executeTool(await findTool(), {}))}`;
    },
  },
];

type Schema = { properties: Record<string, ProbeFields>; required: string[] };

/** One row for several controls, each in a form of its own, that are expected to produce the same schema. */
const createSchemaProbe = (
  subject: string,
  controls: string[],
  chromium: string,
  formatSchema?: (schema: Schema) => string,
): Probe => ({
  subject,
  chromium,
  async run({ addForm, findTool, window }) {
    const results = new Set<string>();
    for (const markup of controls) {
      window.document.body.replaceChildren();
      while (await findTool("last"));
      await addForm(markup);
      const derived = (await findTool())?.inputSchema as Schema;
      const [property] = Object.values(derived.properties);
      results.add(property ? (formatSchema?.(derived) ?? formatJson(property)) : "Omitted");
    }
    return [...results].join("; ");
  },
});

const createInputs = (types: string, attributes = "") =>
  types.split(" ").map((type) => `<input name="x" type="${type}" ${attributes}>`);
const createInputPair = (type: string) =>
  `<input name="x" type="${type}" value="a"><input name="x" type="${type}" value="b">`;
const createSelect = (attributes = "") => `<select name="x" ${attributes}><option>a<option disabled>b</select>`;

export const formSchemas: Probe[] = [
  createSchemaProbe(
    "text, search, email, url, tel, password, `textarea`",
    [...createInputs("text search email url tel password"), '<textarea name="x"></textarea>'],
    formatJson({ type: "string" }),
  ),
  createSchemaProbe(
    "text with `pattern`, `maxlength` and `value`",
    createInputs("text", 'pattern="a+" maxlength="5" value="a"'),
    formatJson({ type: "string", pattern: "a+" }),
  ),
  createSchemaProbe(
    "number with `min` and `max`",
    createInputs("number", 'min="1" max="9"'),
    formatJson({ type: "number", minimum: 1, maximum: 9, multipleOf: 1 }),
  ),
  createSchemaProbe('number with `step="any"`', createInputs("number", 'step="any"'), formatJson({ type: "number" })),
  createSchemaProbe(
    "range",
    createInputs("range"),
    formatJson({ type: "number", minimum: 0, maximum: 100, multipleOf: 1 }),
  ),
  createSchemaProbe(
    "date",
    createInputs("date"),
    formatJson({ type: "string", format: "date" }),
    ({ properties: { x } }) => formatJson({ type: x?.type, format: x?.format }),
  ),
  createSchemaProbe(
    "time, datetime-local, month, week, color",
    createInputs("time datetime-local month week color"),
    "A `string`, with a regular expression in `format`",
    ({ properties: { x } }) =>
      /^\^.*\$$/.test(String(x?.format))
        ? `A ${formatCode(x?.type)}, with a regular expression in \`format\``
        : formatJson(x),
  ),
  createSchemaProbe("One checkbox", createInputs("checkbox"), formatJson({ type: "boolean" })),
  createSchemaProbe(
    "`select` or radio group, disabled options included",
    [createSelect(), createInputPair("radio")],
    formatJson({ type: "string", enum: ["a", "b"] }),
    ({ properties: { x } }) => formatJson({ type: x?.type, enum: x?.enum }),
  ),
  createSchemaProbe(
    "`select multiple`, or checkboxes that share a name",
    [createSelect("multiple"), createInputPair("checkbox")],
    formatJson({ type: "array", items: { enum: ["a", "b"] } }),
    ({ properties: { x } }) => formatJson({ type: x?.type, items: { enum: (x?.items as ProbeFields)?.enum } }),
  ),
  createSchemaProbe(
    "A text field that is not displayed",
    createInputs("text", "hidden"),
    formatJson({ type: "string" }),
  ),
  createSchemaProbe(
    "hidden with `toolparamdescription`",
    createInputs("hidden", 'toolparamdescription="d"'),
    formatJson({ type: "string", description: "d" }),
  ),
  createSchemaProbe(
    "hidden, file, disabled, read-only text, `output`, `button`",
    [
      ...createInputs("hidden file"),
      ...["disabled", "readonly"].flatMap((state) => createInputs("text", state)),
      '<output name="x"></output>',
      '<button name="x"></button>',
    ],
    "Omitted",
  ),
  createSchemaProbe(
    "Two text fields with one name, or with none",
    [createInputPair("text"), "<input><input>"],
    "Omitted",
  ),
  createSchemaProbe(
    "One required control with no name",
    ["<input required>"],
    'A property named `""`, which is required',
    ({ properties, required }) =>
      `A property named ${formatJson(Object.keys(properties)[0])}, which is ${required.length ? "required" : "optional"}`,
  ),
  createSchemaProbe(
    "The description, from `toolparamdescription`, else `<label>`, else `aria-description`",
    [
      '<label>no<input name="x" toolparamdescription="Words" aria-description="no"></label>',
      '<label>Words<input name="x" aria-description="no"></label>',
      '<input name="x" aria-description="Words">',
      `<fieldset toolparamdescription="Words">${createInputPair("radio")}</fieldset>`,
    ],
    formatJson({ description: "Words" }),
    ({ properties: { x } }) => formatJson({ description: x?.description }),
  ),
  createSchemaProbe(
    "`aria-label`, `title` and `placeholder`",
    createInputs("text", 'aria-label="a" title="a" placeholder="a"'),
    formatJson({ type: "string" }),
  ),
];
