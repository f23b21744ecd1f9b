import { render } from "preact";
import { getElementById } from "../../ui/dom.ts";
import { CallForm, type ToolCaller } from "./agent/call-form.tsx";
import { JsonBlock } from "./agent/json-block.tsx";

/** Displays the tool that the browser derives from demo-form.html, which is embedded in this page with its script. */
export function startFormDemo(context: WebMCP.ModelContext, caller: ToolCaller): void {
  const form = getElementById<HTMLFormElement>("demo-form");
  const autosubmitCheckbox = getElementById<HTMLInputElement>("demo-autosubmit");

  let isRenderScheduled = false;

  async function renderTool() {
    isRenderScheduled = false;
    const tools = await context.getTools().catch(() => []);
    const tool = tools.find(({ name }) => name === form.getAttribute("toolname"));
    if (!tool) return;
    const pendingMessage = autosubmitCheckbox.checked
      ? "Waiting for the form…"
      : "The form is filled in. Press its Search button.";
    getElementById("form-live").hidden = false;
    getElementById("form-unsupported").hidden = true;
    const schema = JSON.stringify(tool.inputSchema);
    render(<JsonBlock title="Schema derived by your browser" text={schema} />, getElementById("form-schema"));
    const execute = (input: unknown, signal: AbortSignal) => context.executeTool(tool, input as object, { signal });
    render(
      <CallForm key={pendingMessage} kind="native-form" {...{ tool, execute, caller, pendingMessage }} />,
      getElementById("form-call"),
    );
  }

  function applyAutosubmit() {
    form.toggleAttribute("toolautosubmit", autosubmitCheckbox.checked);
    renderTool();
  }

  autosubmitCheckbox.addEventListener("change", applyAutosubmit);
  context.addEventListener("toolchange", () => {
    // Coalesces events, since user code may register hundreds of tools in a row.
    if (!isRenderScheduled) requestAnimationFrame(renderTool);
    isRenderScheduled = true;
  });
  // The browser may have restored the checkbox on a reload.
  applyAutosubmit();
}
