// Runs in an isolated world, which the page's scripts cannot modify. It is serialized, so it cannot reference outer scope.
import type { FormControl, ToolApi } from "../../../core/page/description.ts";
import { HINT_COUNTERPARTS } from "../../../core/webmcp/draft-members.ts";

/** A tool as the browser lists it for an agent. */
export interface ListedTool {
  name: string;
  title?: string | undefined;
  description: string;
  inputSchema?: unknown;
  outputSchema?: unknown;
  annotations?: Record<string, boolean | undefined> | undefined;
}

export interface LiveForm {
  attributes: Record<string, string>;
  controls: Omit<FormControl, "location">[];
}

export interface Snapshot {
  isSecureContext: boolean;
  /** The APIs whose tools the browser can list. */
  apis: ToolApi[];
  listedTools: ListedTool[];
  forms: LiveForm[];
  hasVisiblePasswordField: boolean;
}

/** "auto" lists tools only if the document has a tool form. `getTools` queries every frame, so calling it in each is quadratic. */
type ListMode = "always" | "auto" | "never";

async function takeSnapshot(
  listMode: ListMode,
  sourceTimeoutMs: number,
  hintCounterparts: typeof HINT_COUNTERPARTS,
): Promise<Snapshot> {
  // A control named "attributes" or "elements" hides the form's own member of that name.
  const getMember = <Owner extends object, Key extends keyof Owner>(prototype: Owner, key: Key, element: Element) =>
    Reflect.get(prototype, key, element) as Owner[Key];
  const getAttributes = (element: Element) =>
    Object.fromEntries(Array.from(getMember(Element.prototype, "attributes", element), (it) => [it.name, it.value]));

  const findFormsAndInputs = (root: Document | ShadowRoot): Element[] =>
    [...root.querySelectorAll("*")].flatMap((element) => {
      if (element instanceof HTMLFormElement || element instanceof HTMLInputElement) return [element];
      return element.shadowRoot ? findFormsAndInputs(element.shadowRoot) : [];
    });

  const isVisible = (control: Element) => control.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  function isOffScreen(control: Element): boolean {
    const { right, bottom, width } = control.getBoundingClientRect();
    return width > 0 && (right + scrollX < -1000 || bottom + scrollY < 0);
  }

  /** Later form steps and the inputs behind custom controls are hidden too, so only optional text fields qualify. */
  function isHoneypot(control: Element): boolean {
    const type = control.localName === "input" ? (control as HTMLInputElement).type : control.localName;
    if (!/^(text|textarea|email|url|tel)$/.test(type) || control.hasAttribute("required")) return false;
    return isOffScreen(control) || (!isVisible(control) && control.matches('[tabindex="-1"], [autocomplete=off]'));
  }

  function describeForm(form: HTMLFormElement): LiveForm {
    const members = [...getMember(HTMLFormElement.prototype, "elements", form)];
    const imageButtons = Element.prototype.querySelectorAll.call(form, "input[type=image i]");
    const controls = [...members, ...imageButtons].filter((it) => it.matches("input, select, textarea, button"));
    const isShown = controls.some((control) => isVisible(control) && !isOffScreen(control));
    return {
      attributes: getAttributes(form),
      controls: controls.map((control) => {
        const labels = control instanceof HTMLButtonElement ? [control] : ((control as HTMLInputElement).labels ?? []);
        return {
          tag: control.localName,
          attributes: { ...getAttributes(control), ...(control.matches(":disabled") && { disabled: "" }) },
          label: Array.from(labels as Iterable<Element>, (label) => label.textContent)
            .join(" ")
            .trim(),
          groupDescription: control.closest("fieldset")?.getAttribute("toolparamdescription") ?? undefined,
          isVisuallyHidden: isShown && isHoneypot(control),
        };
      }),
    };
  }

  type Entry = ListedTool & { source?: unknown; window?: unknown };
  type DraftEntry = Omit<Entry, "annotations"> & { annotations: Record<string, string> | null };
  const { ToolSource } = window as { ToolSource?: new (source: Window) => EventTarget & { tools: DraftEntry[] } };

  /** Lists the tools that an agent sees, with boolean hints. `change` never fires for an empty list, hence the timeout. */
  async function listDraftEntries(): Promise<Entry[]> {
    if (typeof ToolSource !== "function") return [];
    const source = new ToolSource(window);
    await new Promise((resolve) => {
      source.addEventListener("change", resolve);
      setTimeout(resolve, sourceTimeoutMs);
    });
    return source.tools
      .filter(({ inputSchema }) => inputSchema)
      .map(({ name, title, description, inputSchema, outputSchema, annotations }) => {
        const hints = hintCounterparts.map((hint) => [
          hint.booleanHint,
          annotations?.[hint.enumHint] === hint.enumValue,
        ]);
        return {
          name,
          title,
          description,
          inputSchema,
          outputSchema,
          annotations: annotations && Object.fromEntries(hints),
        };
      });
  }

  const api = (document as { modelContext?: { getTools(): Promise<Entry[]> } }).modelContext;
  const elements = findFormsAndInputs(document);
  const forms = elements.filter((element) => element instanceof HTMLFormElement).map(describeForm);
  const shouldList =
    listMode === "always" || (listMode === "auto" && forms.some((form) => "toolname" in form.attributes));
  // `getTools` rejects if a header or the embedding page disables the API.
  const tabEntries = (shouldList && (await api?.getTools?.().catch(() => []))) || [];
  const entries = tabEntries.filter((entry) => (entry.source ?? entry.window) === window);
  for (const entry of shouldList ? await listDraftEntries() : []) {
    if (!entries.some(({ name }) => name === entry.name)) entries.push(entry);
  }
  const apis: ToolApi[] = api?.getTools ? ["modelContext"] : [];
  if (typeof ToolSource === "function") apis.push("toolManager");
  return {
    isSecureContext,
    apis,
    listedTools: entries.map(({ name, title, description, inputSchema, outputSchema, annotations }) => ({
      name,
      title: title || undefined,
      description,
      // Earlier releases list the schema as a JSON string.
      inputSchema: typeof inputSchema === "string" ? JSON.parse(inputSchema) : (inputSchema ?? undefined),
      outputSchema: outputSchema ?? undefined,
      annotations: annotations ?? undefined,
    })),
    forms,
    hasVisiblePasswordField: elements.some(
      (element) => element instanceof HTMLInputElement && element.type === "password" && isVisible(element),
    ),
  };
}

export const SNAPSHOT_WORLD = "webmcp-spec-browser";
export const SNAPSHOT_BINDING = "reportSnapshot";

/** How long to wait for the first list of a `ToolSource`, by whether the document has called `toolManager.registerTool`. */
const SOURCE_TIMEOUT_MS = { called: 2000, notCalled: 50 };

export function createSnapshotExpression(listMode: ListMode, hasCalledToolManager = false): string {
  const timeoutMs = SOURCE_TIMEOUT_MS[hasCalledToolManager ? "called" : "notCalled"];
  return `(${takeSnapshot})("${listMode}", ${timeoutMs}, ${JSON.stringify(HINT_COUNTERPARTS)})`;
}

/**
 * The browser defers commands during a navigation, so a top-level document that navigates sends its own snapshot. It
 * first sends one without the tool list, because the document can unload before `getTools` resolves.
 */
export const UNLOAD_SNAPSHOT_SCRIPT = `if (window === top) addEventListener("beforeunload", async () => {
  ${SNAPSHOT_BINDING}(JSON.stringify({ snapshot: await ${createSnapshotExpression("never")}, hasToolList: false }));
  ${SNAPSHOT_BINDING}(JSON.stringify({ snapshot: await ${createSnapshotExpression("always", true)}, hasToolList: true }));
});`;
