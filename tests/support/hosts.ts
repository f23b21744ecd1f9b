// Scripts that give a Chromium without WebMCP another form of the API. Pass one to `page.addInitScript`. Each also
// defines `listAgentTools()`, which returns the tools that an agent sees, each with `name` and `execute(input)`.
import { buildSync } from "esbuild";

const contents = `import { installDraftModel } from "./install.ts";
  installDraftModel();
  const source = new ToolSource(window);
  window.listAgentTools = () => source.tools.filter(({ inputSchema }) => inputSchema);`;

/** Our model of the current draft. */
export const DRAFT_MODEL = buildSync({
  stdin: { contents, resolveDir: "src/ui/draft-model" },
  bundle: true,
  write: false,
}).outputFiles[0].text;

/**
 * Like some agents' own browsers: a frozen `document.modelContext` with only `registerTool`, which returns nothing and
 * ignores its options, so a tool cannot be unregistered. `execute` gets no second argument.
 */
export const MINIMAL_HOST = `{
  const tools = new Map();
  const value = Object.freeze({ registerTool(tool) { tools.set(tool.name, tool); } });
  Object.defineProperty(Document.prototype, "modelContext", { value, configurable: true });
  window.listAgentTools = () => [...tools.values()];
}`;
