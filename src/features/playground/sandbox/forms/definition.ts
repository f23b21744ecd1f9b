import type { ToolListing } from "../protocol.ts";
import { deriveFormSchema } from "./parameters.ts";

const TOOL_NAME_PATTERN = /^[\w.-]{1,128}$/;

function queryForms(root: Document | ShadowRoot): HTMLFormElement[] {
  return [...root.querySelectorAll("*")].flatMap((element) => {
    if (element instanceof HTMLFormElement) return [element];
    return element.shadowRoot ? queryForms(element.shadowRoot) : [];
  });
}

/** Returns the forms that Chromium turns into tools, by tool name. Of two forms with one name, the first wins. */
export function findToolForms(): Map<string, HTMLFormElement> {
  const forms = new Map<string, HTMLFormElement>();
  for (const form of queryForms(document)) {
    const name = form.getAttribute("toolname") ?? "";
    if (TOOL_NAME_PATTERN.test(name) && form.hasAttribute("tooldescription") && !forms.has(name)) forms.set(name, form);
  }
  return forms;
}

export const describeToolForm = (form: HTMLFormElement): ToolListing => ({
  name: form.getAttribute("toolname") ?? "",
  title: form.getAttribute("tooltitle") ?? "",
  description: form.getAttribute("tooldescription") ?? "",
  inputSchema: deriveFormSchema(form),
});

/** Calls `listener` after each change under `root` that can affect a form's tool. */
export function observeForms(root: Node, listener: () => void): MutationObserver {
  const observer = new MutationObserver(listener);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  return observer;
}
