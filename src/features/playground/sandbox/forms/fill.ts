// Checks a call's input and writes it to a form's controls, with Chromium's coercions, events and messages.
import { type Control, type FormParameter, listChoices, listFormParameters } from "./parameters.ts";

export const createFormError = (message: string) => new DOMException(message, "UnknownError");

const toScalarText = (value: unknown) => (value === null || typeof value === "object" ? undefined : String(value));

function toBoolean(value: unknown): boolean | undefined {
  if (Number.isInteger(value)) return value !== 0;
  const text = toScalarText(value) ?? "";
  return /^(true|false|1|0)$/i.test(text) ? /^(true|1)$/i.test(text) : undefined;
}

/** Whether the control's value sanitization keeps any of `text`. */
function isAcceptedText({ type, localName }: Control, text: string): boolean {
  return localName !== "input" || Object.assign(document.createElement("input"), { type, value: text }).value !== "";
}

function dispatchEvents(control: Control, types: string[]) {
  for (const type of types) control.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
}

/** Returns whether the value changed. It skips a setter on the element itself, or React would ignore the events. */
function setProperty(element: Element, name: string, value: unknown): boolean {
  const previousValue = Reflect.get(element, name);
  Reflect.set(Object.getPrototypeOf(element), name, value, element);
  return Reflect.get(element, name) !== previousValue;
}

function setChecked(control: Control, isChecked: boolean) {
  dispatchEvents(control, setProperty(control, "checked", isChecked) ? ["input", "change"] : ["change"]);
}

function selectChoices({ kind, controls }: FormParameter, values: (string | undefined)[]) {
  const [control] = controls;
  if (control instanceof HTMLSelectElement) {
    const changes =
      kind === "choice"
        ? [setProperty(control, "value", values[0])]
        : Array.from(control.options, (option) => setProperty(option, "selected", values.includes(option.value)));
    if (changes.includes(true)) dispatchEvents(control, ["input", "change"]);
    return;
  }
  for (const input of controls) {
    const isChecked = values.includes(input.value);
    if (isChecked || kind === "choices") setChecked(input, isChecked);
  }
}

/** Returns a function that writes `value` to the controls of `parameter`, or undefined if `value` is invalid. */
function createWriter(parameter: FormParameter, value: unknown): (() => void) | undefined {
  const { kind } = parameter;
  const [control] = parameter.controls;
  if (kind === "unsupported") return undefined;
  if (kind === "boolean") {
    const isChecked = toBoolean(value);
    return isChecked === undefined ? undefined : () => setChecked(control, isChecked);
  }
  if (kind === "choice" || kind === "choices") {
    const items = kind === "choice" ? [value] : value;
    if (!Array.isArray(items)) return undefined;
    const values = items.map(toScalarText);
    const unusedValues = new Set<unknown>(listChoices(parameter).map((choice) => choice.value));
    return values.every((text) => unusedValues.delete(text)) ? () => selectChoices(parameter, values) : undefined;
  }
  const text = toScalarText(value);
  if (text === undefined || !(text === "" ? kind === "text" : isAcceptedText(control, text))) return undefined;
  return () => {
    if (setProperty(control, "value", text) && control.type !== "hidden") dispatchEvents(control, ["input", "change"]);
  };
}

/** Throws before it changes any control if a member of `input` is invalid. */
export function fillForm(form: HTMLFormElement, input: object): void {
  const parameters = listFormParameters(form);
  const writers = Object.entries(input).map(([name, value]) => {
    const parameter = parameters.get(name);
    if (!parameter) {
      throw createFormError(`Input contains a parameter "${name}" but there is no such parameter for the tool`);
    }
    const writer = createWriter(parameter, value);
    if (writer) return writer;
    const text = toScalarText(value);
    throw createFormError(`Invalid value ${text === undefined ? "" : `"${text}" `}for parameter ${name}`);
  });
  for (const write of writers) write();
}
