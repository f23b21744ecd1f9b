import type { ToolArguments } from "../../core/http/request.ts";
import { createErrorResult } from "../../core/http/response.ts";

let isDialogOpen = false;

// Hints enforce nothing, so the page requests confirmation. Returns an error
// result, or null once the visitor confirms.
export async function requestConfirmation(action: string, input: ToolArguments, signal?: AbortSignal) {
  // One click must never approve two calls.
  if (isDialogOpen) return createErrorResult("Another call is waiting for the visitor.");
  if (signal?.aborted) return createErrorResult("The call was cancelled.");
  const question = `Let the agent do this: ${action}?`;
  const [cancel, allow] = [createElement("button", "Cancel"), createElement("button", "Allow")];
  const dialog = createElement("dialog", createElement("h2", question), renderValue(input ?? {}), cancel, " ", allow);
  dialog.ariaLabel = question;
  dialog.style.cssText = "margin: auto; padding: 1.5em; width: min(30em, 80vw); overflow-wrap: anywhere";
  cancel.style.cssText = allow.style.cssText = "padding: 0.5em 1em; font: inherit";
  document.body.append(dialog);
  dialog.showModal();
  isDialogOpen = true;
  const rejectionReason = await new Promise<string>((resolve) => {
    allow.onclick = () => resolve("");
    cancel.onclick = dialog.onclose = () => resolve("The visitor declined.");
    signal?.addEventListener("abort", () => resolve("The call was cancelled."));
    // Playwright MCP times out after 30 s without cancelling the call. A later
    // Allow would then run a call that the agent saw fail.
    setTimeout(resolve, 25_000, "The visitor did not respond.");
  });
  isDialogOpen = false;
  dialog.close();
  dialog.remove();
  return rejectionReason ? createErrorResult(`${rejectionReason} Nothing was done.`) : null;
}

function renderValue(value: unknown): Node | string {
  if (typeof value !== "object" || !value) return String(value);
  const lines = Object.entries(value).map(([name, item]) =>
    createElement("li", Array.isArray(value) ? "" : createElement("b", `${name}: `), renderValue(item)),
  );
  return createElement("ul", ...lines);
}

// Text is appended as text, never as markup.
function createElement<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...children: (Node | string)[]) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
