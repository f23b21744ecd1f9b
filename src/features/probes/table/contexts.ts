import { addFrame, getModelContext, type ProbeFixture, TOOL } from "../fixture.ts";
import { expectInBoth, formatError, type Probe } from "../probe.ts";

const registerAndCall = ({ api, registerTool, callTool }: ProbeFixture) =>
  api
    ? registerTool()
        .then(() => callTool())
        .then(() => "Works")
    : "No API";

const createFrameProbe = (subject: string, expected: string, attributes: Record<string, string>): Probe => ({
  subject,
  ...expectInBoth(expected),
  server: {},
  run: ({ registerInCrossOriginFrame }) =>
    registerInCrossOriginFrame(attributes, { callsTool: true }).then(() => "Works"),
});

async function registerInSameOriginFrame({ window, api, findTool }: ProbeFixture, attributes: Record<string, string>) {
  const { contentWindow } = await addFrame(window.document, attributes);
  // If a frame's `modelContext` is first used right after the frame navigates, Chromium 156 sometimes never settles its
  // promises. A round trip to the browser process, from the parent, avoids that race.
  await api.getTools();
  await getModelContext(contentWindow as Window).registerTool(TOOL);
  return (await findTool()) ? "Works, and the parent lists its tools" : "Works";
}

export const contexts: Probe[] = [
  { subject: "Plain HTTP on `localhost`", ...expectInBoth("Works"), server: { host: "other" }, run: registerAndCall },
  {
    subject: "Plain HTTP on another host",
    ...expectInBoth("No API"),
    server: { host: "insecure" },
    run: registerAndCall,
  },
  {
    subject: "`Permissions-Policy: tools=()`",
    ...expectInBoth(formatError("NotAllowedError")),
    server: { headers: { "Permissions-Policy": "tools=()" } },
    run: registerAndCall,
  },
  {
    subject: "`Origin-Agent-Cluster: ?0`",
    formerDraft: "Works",
    chromium: formatError("SecurityError"),
    server: { headers: { "Origin-Agent-Cluster": "?0" } },
    run: registerAndCall,
  },
  {
    subject: "A same-origin or `srcdoc` iframe",
    ...expectInBoth("Works, and the parent lists its tools"),
    run: (fixture) => registerInSameOriginFrame(fixture, { srcdoc: "" }),
  },
  createFrameProbe("A cross-origin iframe", formatError("NotAllowedError"), {}),
  createFrameProbe('The same, with `allow="tools"`', "Works", { allow: "tools" }),
  createFrameProbe('An iframe with `sandbox="allow-scripts"`', formatError("NotAllowedError"), {
    sandbox: "allow-scripts",
  }),
  createFrameProbe('The same, with `allow="tools"`, calling its tool', formatError("NotSupportedError"), {
    sandbox: "allow-scripts",
    allow: "tools",
  }),
];

const createSharingProbe = (subject: string, expected: string, isExposed: boolean, isRequested: boolean): Probe => ({
  subject,
  ...expectInBoth(expected),
  server: {},
  async run({ api, registerInCrossOriginFrame }) {
    const origin = await registerInCrossOriginFrame(
      { allow: "tools" },
      { options: { exposedTo: isExposed ? [location.origin] : [] } },
    );
    const tools = await api.getTools({ fromOrigins: isRequested ? [origin] : [] });
    return tools.length ? api.executeTool(tools[0], {}).then(() => "Listed, and runs") : "Not listed";
  },
});

export const sharing: Probe[] = [
  createSharingProbe("A frame's tool, with all three opt-ins", "Listed, and runs", true, true),
  createSharingProbe("Without `exposedTo`", "Not listed", false, true),
  createSharingProbe("Without `fromOrigins`", "Not listed", true, false),
];
