import { type FormControl, type PageElement, type PageForm, UNKNOWN } from "../../../page/description.ts";
import type { TextEdit } from "../../../text/edits.ts";
import { createSpellChecker } from "../../../text/spelling.ts";
import { getFormAttributeNames } from "../../../webmcp/selectors.ts";

export const REQUIRED_FORM_ATTRIBUTES = ["toolname", "tooldescription"];
const CONTROL_ATTRIBUTE = "toolparamdescription";

const suggestFormAttribute = createSpellChecker(getFormAttributeNames().filter((name) => name !== CONTROL_ATTRIBUTE));
const suggestControlAttribute = createSpellChecker([CONTROL_ATTRIBUTE]);
/** Wrong names that differ too much from the correct one for the spell checker. */
const FORM_ALIASES = new Map(Object.entries({ tooldesc: "tooldescription", autosubmit: "toolautosubmit" }));
const CONTROL_ALIASES = new Set(["tooldescription", "toolparamdesc", "toolparameterdescription", "paramdescription"]);

export interface AttributeMisspelling {
  element: PageElement;
  name: string;
  expectedName: string;
}

/** Also has each misspelled attribute under its expected name, so that one run reports what a rename would reveal. */
export type CorrectedAttributes = PageElement["attributes"];

const removeSeparators = (name: string) => name.replace(/[-_:]/g, "");

function correctAttributes(element: PageElement, suggestName: (name: string) => string | undefined) {
  const attributes: CorrectedAttributes = { ...element.attributes };
  const misspellings: AttributeMisspelling[] = [];
  for (const [name, value] of Object.entries(element.attributes)) {
    const expectedName = suggestName(name);
    if (!expectedName || expectedName in attributes || UNKNOWN in attributes) continue;
    attributes[expectedName] = value;
    misspellings.push({ element, name, expectedName });
  }
  return { attributes, misspellings };
}

export function correctFormAttributes(form: PageForm) {
  // A single `data-` attribute may be unrelated to WebMCP.
  const hasDataAttributes = REQUIRED_FORM_ATTRIBUTES.every((name) => `data-${name}` in form.attributes);
  return correctAttributes(
    form,
    (name) =>
      suggestFormAttribute(name) ??
      FORM_ALIASES.get(removeSeparators(name)) ??
      (hasDataAttributes ? REQUIRED_FORM_ATTRIBUTES.find((required) => name === `data-${required}`) : undefined),
  );
}

export const correctControlAttributes = (control: FormControl) =>
  correctAttributes(control, (name) =>
    CONTROL_ALIASES.has(removeSeparators(name)) ? CONTROL_ATTRIBUTE : suggestControlAttribute(name),
  );

/** Returns the rename if the two names differ only in separators and the source text is available. */
export function createAttributeRenameFix({
  form,
  element,
  name,
  expectedName,
}: AttributeMisspelling & { form: PageForm }): TextEdit[] | undefined {
  const location = element.attributeLocations?.[name];
  if (form.isFixBlocked || !location?.length || removeSeparators(name) !== expectedName) return undefined;
  return [{ offset: location.offset, length: location.length, replacement: expectedName }];
}
