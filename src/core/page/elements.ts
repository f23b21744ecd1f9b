import type { SourceLocation } from "../text/range.ts";
import { type FormControl, type PageElement, UNKNOWN } from "./description.ts";

const NON_PARAMETER_TYPES = new Set(["submit", "image", "button", "reset", "file", "hidden", UNKNOWN]);

/** Falls back to the element's location. */
export const getAttributeLocation = (element: PageElement, attributeName: string): SourceLocation =>
  element.attributeLocations?.[attributeName] ?? element.location;

/** Returns the effective `type` of an `input` or a `button`, and the tag of another control. May return `UNKNOWN`. */
export function getControlType({ tag, attributes: { type } }: FormControl): string {
  if (tag === "button") return /^(button|reset)$/i.test(type ?? "") ? "button" : "submit";
  if (type === UNKNOWN) return type;
  return tag === "input" ? (type?.toLowerCase() ?? "text") : tag;
}

/** Radio buttons and checkboxes, which form one parameter when they share a name. */
export const isCheckableControl = (control: FormControl): boolean => /^(radio|checkbox)$/.test(getControlType(control));

export const isDisabledControl = ({ attributes: { disabled } }: FormControl): boolean =>
  disabled !== undefined && disabled !== UNKNOWN;

/** Whether the browser puts `control` in the input schema of its form's tool. */
export function isParameterControl(control: FormControl): boolean {
  const type = getControlType(control);
  const isReadOnly = "readonly" in control.attributes && !isCheckableControl(control) && type !== "select";
  return !NON_PARAMETER_TYPES.has(type) && !isDisabledControl(control) && !isReadOnly;
}
