// The source of the function that a migrated script calls in place of `document.modelContext`. It contains no backtick,
// backslash, `${` or `</`, so it is also valid inside a template literal or a script element.

export interface AdapterOptions {
  functionName: string;
  isTypeScript: boolean;
  /** Whether a call passes the object that the script read `modelContext` from. */
  hasOwner: boolean;
  /** The members that the returned object needs. With none, the function returns the browser's own object. */
  memberNames: ReadonlySet<string>;
  /** The members that are called without a test, and so need a default where the browser lacks them. */
  untestedNames: ReadonlySet<string>;
  /** Whether a second registration of a name replaces the first, for a script that tries several forms in turn. */
  replacesDuplicates: boolean;
  /** Whether the script calls `unregister()` on the result of `registerTool()`, as some libraries allowed. */
  usesHandle: boolean;
}

export const REGISTRATION_METHOD_NAMES = ["registerTool", "unregisterTool", "provideContext", "clearContext"];

const MEMBER_DEFAULTS: Record<string, string> = { getTools: "async () => []", listTools: "() => []" };

/** In the templates, `«…»` is TypeScript only. */
const DESCRIBE_TOOL = `
function toDescriptor(tool«: any», options«: any») {
  const { name, title, description, inputSchema, outputSchema, annotations, execute } = tool;
  return {
    ...tool, name, title, description, inputSchema, annotations, execute,
    signal: options?.signal,
    exposedToOrigins: options?.exposedTo,
    naturalLanguageProperties: {
      title,
      description,
      inputSchema: inputSchema ?? { type: "object" },
      outputSchema: outputSchema ?? {},
      annotations: {
        effectHint: annotations?.consequentialHint ? "consequential" : annotations?.readOnlyHint ? "none" : "unknown",
        outputTrustHint: annotations?.untrustedContentHint ? "untrusted" : "unknown",
        audienceHint: annotations?.debugging ? "developer" : "unknown",
        ...annotations,
      },
    },
  };
}`;

const REGISTER_TOOL = `
function registerTool(tool«: any», options«?: any») {
  if (options?.signal?.aborted) return Promise.reject(options.signal.reason);
  const signal = options?.signal ?? new AbortController().signal;
  const result = api?.registerTool(toDescriptor(tool, { ...options, signal }), { ...options, signal });
  // Firefox's prototype ignores the signal.
  signal.addEventListener("abort", () => {
    try { api.unregisterTool?.(tool.name); } catch { /* The tool is already unregistered. */ }
  });
  return Promise.resolve(result);
}`;

const createTrackedRegistration = (replacesDuplicates: boolean) => `
// Shared by all scripts, so that one can unregister the tools of another.
const key = Symbol.for("webmcp.controllers");
const controllers«: Map<string, AbortController>» = root[key] || (root[key] = new Map());
function registerTool(tool«: any», options«?: any») {
  if (options?.signal?.aborted) return Promise.reject(options.signal.reason);${replacesDuplicates ? "\n  unregisterTool(tool.name);" : ""}
  const controller = new AbortController();
  const { signal } = controller;
  const result = api?.registerTool(toDescriptor(tool, { ...options, signal }), { ...options, signal });
  if (!controllers.has(tool.name)) controllers.set(tool.name, controller);
  const release = () => controllers.get(tool.name) === controller && controllers.delete(tool.name);
  options?.signal?.addEventListener("abort", () => controller.abort());
  // Firefox's prototype ignores the signal.
  signal.addEventListener("abort", () => {
    try { if (release()) api.unregisterTool?.(tool.name); } catch { /* The tool is already unregistered. */ }
  });
  return Promise.resolve(result).catch((error) => {
    release();
    if (!signal.aborted) throw error;
  });
}
function unregisterTool(name«: string») {
  controllers.get(name)?.abort();
  return Promise.resolve();
}`;

const CLEAR_CONTEXT = `
function clearContext() {
  controllers.forEach((controller) => controller.abort());
  return Promise.resolve();
}`;

const PROVIDE_CONTEXT = `
function provideContext(context«?: any») {
  clearContext();
  const tools = Array.isArray(context) ? context : (context?.tools ?? []);
  return Promise.all(tools.map((tool«: any») => registerTool(tool)));
}`;

const createMemberForwarding = (names: string[]) => `
for (const name of [${names.map((name) => `"${name}"`).join(", ")}]) {
  const get = () => api[name]?.bind?.(api) ?? api[name];
  if (name in api) Object.defineProperty(adapter, name, { get, set: (value) => { api[name] = value; } });
}`;

const REGISTER_WITH_HANDLE = `registerTool: (tool«: any», options«?: any») =>
    Object.assign(registerTool(tool, options), { unregister: () => unregisterTool(tool.name) })`;

const CACHE_ADAPTER = `
// Every call returns the same object, as the entry point does.
const current = { api, adapter };
if (cache.api === api) Object.assign(current, cache);
else Object.assign(cache, current);
return current.adapter;`;

function createAdapterBody(options: AdapterOptions): string {
  const { functionName, memberNames, untestedNames, replacesDuplicates, usesHandle } = options;
  if (memberNames.size === 0) return "\nreturn api;";
  const hasClear = memberNames.has("clearContext") || memberNames.has("provideContext");
  const isTracked = hasClear || usesHandle || replacesDuplicates || memberNames.has("unregisterTool");
  const names = [...new Set(["registerTool", isTracked ? "unregisterTool" : "registerTool", ...memberNames])];
  const forwardedNames = names.filter((name) => !REGISTRATION_METHOD_NAMES.includes(name));
  const members = [
    ...names
      .filter((name) => !forwardedNames.includes(name))
      .map((name) => (usesHandle && name === "registerTool" ? REGISTER_WITH_HANDLE : name)),
    ...forwardedNames
      .filter((name) => untestedNames.has(name))
      .map((name) => `${name}: ${MEMBER_DEFAULTS[name] ?? "() => {}"}`),
  ];
  return [
    "\nif (!api) return api;",
    DESCRIBE_TOOL,
    isTracked ? createTrackedRegistration(replacesDuplicates) : REGISTER_TOOL,
    hasClear ? CLEAR_CONTEXT : "",
    memberNames.has("provideContext") ? PROVIDE_CONTEXT : "",
    `\nconst adapter«: any» = {${members.map((member) => `\n  ${member},`).join("")}\n};`,
    forwardedNames.length > 0 ? createMemberForwarding(forwardedNames) : "",
    `\nconst cache«: any» = ${functionName};`,
    CACHE_ADAPTER,
  ].join("");
}

/** Returns lines that are indented by two spaces for each level. */
export function createAdapterLines(options: AdapterOptions): string[] {
  const { functionName, isTypeScript, hasOwner } = options;
  const signature = hasOwner
    ? '«<Owner = any>»(owner«?: Owner»)«: (Owner & Record<string, any>)["modelContext"]»'
    : "()«: any»";
  const ownerCandidate = hasOwner ? ", «(»owner« as any)»?.modelContext" : "";
  const body = `
const root«: any» = globalThis;
const api = [root.document?.modelContext, root.toolManager, root.navigator?.modelContext${ownerCandidate}]
  .find((candidate) => typeof candidate?.registerTool === "function");${createAdapterBody(options)}`;
  // A framework's build can fail on a lint error, and this comment is valid with or without the TypeScript plugin.
  return `«/* eslint-disable */\n»/** Returns the WebMCP API in whichever form the browser has it, or undefined. Added by webmcp-spec-browser migrate. */
function ${functionName}${signature} {${body.replaceAll("\n", "\n  ")}
}«\n/* eslint-enable */»`
    .replace(/«([^»]*)»/g, isTypeScript ? "$1" : "")
    .split("\n");
}
