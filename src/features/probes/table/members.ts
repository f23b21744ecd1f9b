import { type Runtime, SHIPPED_MEMBERS } from "../../../core/webmcp/shipped.ts";
import { addFrame, getModelContext, type ProbeFixture, TOOL } from "../fixture.ts";
import { expectInBoth, formatBoolean, formatCode, type Probe } from "../probe.ts";

/** Creates one probe for each member of `owner` in the model, which checks that `getInstance` has the member. */
function createMemberProbes(
  owner: keyof typeof SHIPPED_MEMBERS,
  formatName: (member: string) => string,
  getInstance: (fixture: ProbeFixture) => object,
): Probe[] {
  return Object.entries<readonly Runtime[]>(SHIPPED_MEMBERS[owner]).map(([member, runtimes]) => ({
    subject: formatCode(formatName(member)),
    // The polyfill has exactly the members that the former draft defined on these interfaces.
    formerDraft: formatBoolean(runtimes.includes("polyfill")),
    chromium: formatBoolean(runtimes.includes("chromium")),
    firefox: formatBoolean(runtimes.includes("firefox")),
    run: (fixture) => member in getInstance(fixture),
  }));
}

const isSuccessful = (action: () => unknown) =>
  new Promise((resolve) => resolve(action())).then(
    () => true,
    () => false,
  );

export const members: Probe[] = [
  // The top window, since a polyfill may be absent from the fixture's iframe.
  ...createMemberProbes(
    "Document",
    (member) => `document.${member}`,
    () => document,
  ),
  ...createMemberProbes(
    "Navigator",
    (member) => `navigator.${member}`,
    () => navigator,
  ),
  ...createMemberProbes(
    "ModelContext",
    (member) => (member.startsWith("on") ? member : `${member}()`),
    ({ api }) => api,
  ),
  {
    subject: "`registerTool()` returns a promise",
    ...expectInBoth("Yes"),
    firefox: "No",
    async run({ api, signal }) {
      const returnValue = api.registerTool(TOOL, { signal });
      await returnValue;
      return returnValue !== undefined;
    },
  },
  {
    subject: "A name with a space is accepted",
    ...expectInBoth("No"),
    firefox: "Yes",
    run: ({ registerTool }) => isSuccessful(() => registerTool({ name: "two words" })),
  },
  {
    subject: "Aborting `signal` unregisters the tool",
    ...expectInBoth("Yes"),
    firefox: "No",
    async run({ registerTool, findTool }) {
      const controller = new AbortController();
      await registerTool({}, { signal: controller.signal });
      controller.abort();
      return !(await findTool());
    },
  },
  {
    subject: "`execute` receives `{ signal }`",
    ...expectInBoth("Yes"),
    firefox: "No",
    async run({ registerTool, callTool }) {
      const receivedOptions: object[] = [];
      await registerTool({ execute: (_input: object, options: object) => receivedOptions.push(options) });
      await callTool();
      return receivedOptions.some((options) => "signal" in options);
    },
  },
  {
    subject: "Tools in a same-origin frame",
    ...expectInBoth("Yes"),
    firefox: "No",
    async run({ window }) {
      const api = getModelContext((await addFrame(window.document)).contentWindow as Window);
      return isSuccessful(() => api.registerTool(TOOL));
    },
  },
  {
    subject: "Declarative API (form tools)",
    formerDraft: "No",
    chromium: "Yes",
    firefox: "No",
    run: ({ addForm, findTool }) =>
      addForm()
        .then(() => findTool())
        .then(Boolean, () => false),
  },
];
