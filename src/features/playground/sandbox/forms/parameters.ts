// Maps a form's controls to parameters, as Chromium does. Tests compare the schemas with those of a top-level page.

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement;

export interface FormParameter {
  /** "unsupported" is in no schema, and accepts no value. */
  kind: "text" | "number" | "boolean" | "choice" | "choices" | "unsupported";
  controls: [Control, ...Control[]];
}

/** An element that is no parameter still counts: a field that shares its name, even an empty one, is omitted. */
const CONTROL_SELECTOR = "input, select, textarea, button, output, fieldset";
const UNSUPPORTED_TYPES = /^(file|submit|image|reset|button|output|fieldset)$/;
const READ_ONLY_TYPES = /^(text|textarea|search|email|url|tel|password|number|date|time|datetime-local|month|week)$/;
const PATTERN_TYPES = /^(text|search|email|url|tel|password|number)$/;
const DATE_NOTE = "Dates MUST be provided in 'YYYY-MM-DD' format.";
const MONTH_PATTERN = "[0-9]{4}-(0[1-9]|1[0-2])";

/** `form.elements` omits image buttons, and a control named "elements" shadows it. */
export const listControls = (form: HTMLFormElement): Control[] =>
  [...(form.getRootNode() as ParentNode).querySelectorAll<Control>(CONTROL_SELECTOR)].filter(
    (control) => control.form === form && !control.matches(":disabled"),
  );

function getParameterKind(controls: FormParameter["controls"]): FormParameter["kind"] {
  const [control] = controls;
  const { type } = control;
  if (controls.some((other) => other.type !== type)) return "unsupported";
  if (type === "radio") return "choice";
  if (type === "checkbox") return controls.length > 1 ? "choices" : "boolean";
  if (controls.length > 1 || UNSUPPORTED_TYPES.test(type)) return "unsupported";
  if (type === "hidden" && !control.getAttribute("toolparamdescription")) return "unsupported";
  if (type.startsWith("select")) return type === "select-one" ? "choice" : "choices";
  return type === "number" || type === "range" ? "number" : "text";
}

/** Returns the parameters of `form` by name, in tree order. */
export function listFormParameters(form: HTMLFormElement): Map<string, FormParameter> {
  const controlsByName = new Map<string, FormParameter["controls"]>();
  for (const control of listControls(form)) {
    if (control.hasAttribute("readonly") && READ_ONLY_TYPES.test(control.type)) continue;
    const name = control.name.trim();
    if (!controlsByName.get(name)?.push(control)) controlsByName.set(name, [control]);
  }
  return new Map([...controlsByName].map(([name, controls]) => [name, { kind: getParameterKind(controls), controls }]));
}

function getOwnText(node: Node): string {
  if (node instanceof Text) return node.data;
  return "labels" in node ? "" : Array.from(node.childNodes, getOwnText).join("");
}

const getLabelText = ({ labels }: Control) => Array.from(labels ?? [], (label) => getOwnText(label).trim()).join("; ");

export function listChoices({ controls }: FormParameter): { value: string; title: string | undefined }[] {
  const [control] = controls;
  return control instanceof HTMLSelectElement
    ? Array.from(control.options, ({ value, textContent }) => ({ value, title: textContent }))
    : controls.map((input) => ({ value: input.value, title: getLabelText(input) || undefined }));
}

function getDescription({ controls }: FormParameter): string | undefined {
  const [control] = controls;
  if (controls.length > 1) {
    let fieldset = control.closest("fieldset");
    while (fieldset && !controls.every((other) => fieldset?.contains(other))) {
      fieldset = fieldset.parentElement?.closest("fieldset") ?? null;
    }
    return fieldset?.getAttribute("toolparamdescription") || undefined;
  }
  const text =
    control.getAttribute("toolparamdescription") || getLabelText(control) || control.getAttribute("aria-description");
  if (control.type === "date") return text ? `${text} (${DATE_NOTE})` : DATE_NOTE;
  return text || undefined;
}

function readNumber(control: Control, name: string): number | undefined {
  const value = Number(control.getAttribute(name) || Number.NaN);
  return Number.isFinite(value) ? value : undefined;
}

function readStep(control: Control, defaultStep: number): number {
  const step = readNumber(control, "step") ?? 0;
  return step > 0 ? step : defaultStep;
}

function getNumberKeywords(control: Control) {
  const isRange = control.type === "range";
  const step = readStep(control, 1);
  const stepCount = (readNumber(control, "min") ?? readNumber(control, "value") ?? 0) / step;
  const hasStep = isRange || control.getAttribute("step")?.toLowerCase() !== "any";
  return {
    minimum: readNumber(control, "min") ?? (isRange ? 0 : undefined),
    maximum: readNumber(control, "max") ?? (isRange ? 100 : undefined),
    // The tolerance absorbs binary rounding, as in 0.3 / 0.1.
    multipleOf: hasStep && Math.abs(stepCount - Math.round(stepCount)) < 1e-9 ? step : undefined,
  };
}

function getFormat(control: Control): string | undefined {
  const step = readStep(control, 60);
  const seconds = step < 60 ? `(:[0-5][0-9]${step < 1 ? "(\\.[0-9]{1,3})?" : ""})?` : "";
  const time = `([01][0-9]|2[0-3]):[0-5][0-9]${seconds}`;
  return {
    date: "date",
    time: `^${time}$`,
    "datetime-local": `^${MONTH_PATTERN}-[0-9]{2}T${time}$`,
    month: `^${MONTH_PATTERN}$`,
    week: "^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$",
    color: "^#[0-9a-zA-Z]{6}$",
    // Some browsers have no month or week control, and report its `type` as "text".
  }[control.getAttribute("type")?.toLowerCase() ?? ""];
}

function getValidPattern(control: Control): string | undefined {
  const pattern = control.getAttribute("pattern");
  if (pattern === null || !PATTERN_TYPES.test(control.type)) return undefined;
  try {
    return new RegExp(pattern, "v") && pattern;
  } catch {
    // HTML ignores an invalid pattern.
    return undefined;
  }
}

function getValueSchema(parameter: FormParameter): object {
  const { kind } = parameter;
  const [control] = parameter.controls;
  if (kind === "boolean") return { type: "boolean" };
  if (kind === "number") return { type: "number", ...getNumberKeywords(control), pattern: getValidPattern(control) };
  if (kind === "text") return { type: "string", format: getFormat(control), pattern: getValidPattern(control) };
  const choices = listChoices(parameter);
  const items = {
    type: "string",
    anyOf: choices.map(({ value, title }) => ({ type: "string", const: value, title })),
    enum: choices.map(({ value }) => value),
  };
  return kind === "choice" ? items : { type: "array", items, uniqueItems: true };
}

export function deriveFormSchema(form: HTMLFormElement): object {
  const parameters = [...listFormParameters(form)].filter(([, { kind }]) => kind !== "unsupported");
  const properties = Object.fromEntries(
    parameters.map(([name, entry]) => [name, { ...getValueSchema(entry), description: getDescription(entry) }]),
  );
  const required = parameters
    .filter(([, { controls }]) => controls.some((control) => control.hasAttribute("required")))
    .map(([name]) => name);
  // Serialization removes the keywords that are undefined.
  return JSON.parse(JSON.stringify({ type: "object", properties, required }));
}
