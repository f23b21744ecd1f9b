export type ProbeFields = Record<string, unknown>;

/** Looser than the real types, because probes pass invalid values on purpose. */
export interface ModelContextApi extends EventTarget {
  registerTool(tool: ProbeFields, options?: ProbeFields): unknown;
  getTools(options?: ProbeFields): Promise<ProbeFields[]>;
  executeTool(tool: unknown, input?: unknown, options?: ProbeFields): Promise<unknown>;
  unregisterTool?(name: string): void;
  invokeTool?(name: string, input: unknown): Promise<unknown>;
}

export type AgentSubmitEvent = SubmitEvent & { agentInvoked: boolean; respondWith(result: unknown): void };
export type ProbeFixture = Awaited<ReturnType<typeof createProbeFixture>>;

export const TOOL_NAME = "probe";
export const TOOL = { name: TOOL_NAME, description: "d", execute: () => ({}) };
export const TOOL_FORM_ATTRIBUTES = `toolname="${TOOL_NAME}" tooldescription="d"`;

export const waitForEvent = <Type extends Event>(target: EventTarget, type: string) =>
  new Promise<Type>((resolve) => target.addEventListener(type, (event) => resolve(event as Type), { once: true }));

export async function addFrame(parent: Document, attributes: Record<string, string> = {}) {
  const frame = parent.createElement("iframe");
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  const loaded = waitForEvent(frame, "load");
  parent.body.append(frame);
  await loaded;
  return frame;
}

export const getModelContext = ({ document, navigator }: Window) =>
  (document.modelContext ?? navigator.modelContext) as unknown as ModelContextApi;

/** Creates an empty iframe for one probe, so that its tools are removed with it, and the helpers that act on it. */
export async function createProbeFixture() {
  const frame = await addFrame(document, { class: "probe-frame", "aria-hidden": "true", tabindex: "-1" });
  const window = frame.contentWindow as Window;
  // Firefox's prototype, or an extension's polyfill, may exist only in the top window. `dispose` then unregisters.
  const api = getModelContext(window.document.modelContext ? window : globalThis.window);
  const names = new Set([TOOL_NAME]);
  const controller = new AbortController();
  const { signal } = controller;

  const delay = (delayMs = 0) => new Promise((resolve) => window.setTimeout(resolve, delayMs));
  async function registerTool(fields?: ProbeFields, options?: ProbeFields) {
    if (fields?.name) names.add(String(fields.name));
    return api.registerTool({ ...TOOL, ...fields }, { signal, ...options });
  }
  const findTool = async (name = TOOL_NAME) => (await api.getTools()).find((tool) => tool.name === name);
  const callTool = async (input: unknown = {}, options?: ProbeFields) =>
    api.invokeTool ? api.invokeTool(TOOL_NAME, input) : api.executeTool(await findTool(), input, options);

  /** Adds a form that responds to each submission with its data, unless the probe replaces `onsubmit`. */
  async function addForm(controls = "", attributes = `${TOOL_FORM_ATTRIBUTES} toolautosubmit`) {
    if (!("agentInvoked" in SubmitEvent.prototype))
      throw new DOMException("This browser has no declarative API", "NotSupportedError");
    // Forms are registered in document order, so the probe's form has been processed once "last" is listed.
    const markup = `<form ${attributes}>${controls}</form><form toolname="last" tooldescription="d"></form>`;
    window.document.body.innerHTML = markup;
    while (!(await findTool("last"))) await delay();
    const form = window.document.forms[0] as HTMLFormElement;
    form.onsubmit = (event) => {
      event.preventDefault();
      (event as AgentSubmitEvent).respondWith(Object.fromEntries(new FormData(form)));
    };
    return form;
  }

  /** Adds a form without `toolautosubmit`, calls it, and resolves once the call is waiting for a submission. */
  async function startPendingFormCall(options?: ProbeFields) {
    const form = await addForm("<button></button>", TOOL_FORM_ATTRIBUTES);
    const activated = waitForEvent(api, "toolactivated");
    const result = callTool({}, options);
    await Promise.race([activated, result]);
    await delay();
    return { form, result };
  }

  /** Registers a tool in a cross-origin iframe, and returns that origin. The tests serve /frame. */
  async function registerInCrossOriginFrame(
    attributes: Record<string, string>,
    { options = {}, callsTool = false } = {},
  ) {
    // The script starts on a message, to avoid the race that `registerInSameOriginFrame` in table/contexts.ts describes.
    const script = `await new Promise((resolve) => (onmessage = resolve));
    try {
      const api = document.modelContext;
      await api.registerTool({ name: "${TOOL_NAME}", description: "d", execute: () => ({}) }, ${JSON.stringify(options)});
      if (${callsTool}) await api.executeTool((await api.getTools())[0], {});
      parent.postMessage(null, "*");
    } catch ({ name, message }) { parent.postMessage({ name, message }, "*"); }`;
    const message = waitForEvent<MessageEvent>(window, "message");
    const src = `http://localhost:${location.port}/frame?${new URLSearchParams({ script })}`;
    const frame = await addFrame(window.document, { ...attributes, src });
    frame.contentWindow?.postMessage(null, "*");
    const { data: error, origin } = await message;
    if (error) throw error;
    return origin;
  }

  async function dispose() {
    controller.abort();
    await Promise.allSettled([...names].map(async (name) => api.unregisterTool?.(name)));
    frame.remove();
  }

  return {
    window,
    api,
    signal,
    delay,
    registerTool,
    findTool,
    callTool,
    addForm,
    startPendingFormCall,
    registerInCrossOriginFrame,
    dispose,
  };
}
