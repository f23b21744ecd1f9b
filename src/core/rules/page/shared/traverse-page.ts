import { groupBy } from "../../../collections/group-by.ts";
import type { Emit } from "../../../diagnostics/run-rules.ts";
import { isObject } from "../../../json/value.ts";
import { type PageDescription, type PageForm, UNKNOWN } from "../../../page/description.ts";
import { isParameterControl } from "../../../page/elements.ts";
import { isRegisteredOn } from "../../../page/tools.ts";
import { correctControlAttributes, correctFormAttributes, REQUIRED_FORM_ATTRIBUTES } from "./attribute-spelling.ts";
import type { PageEvents } from "./page-rule.ts";

export function traversePage(page: PageDescription, emit: Emit<PageEvents>): void {
  emit("page", page);
  for (const context of page.contexts) {
    emit("context", { context, location: { source: context.url, line: 0, column: 0, offset: 0, length: 0 } });
  }
  for (const use of page.uses) emit("use", use);
  for (const tool of page.tools) {
    emit("tool", tool);
    const fields = tool.value;
    if (isObject(fields) && isRegisteredOn(tool, "modelContext")) emit("toolObject", { tool, fields });
    if (isObject(fields) && isRegisteredOn(tool, "toolManager")) {
      const properties = isObject(fields.naturalLanguageProperties) ? fields.naturalLanguageProperties : undefined;
      emit("draftToolObject", { tool, fields, properties });
    }
    emit("registration", tool);
  }
  for (const form of page.forms) {
    traverseForm(form, emit);
    emit("registration", form);
  }
}

function traverseForm(form: PageForm, emit: Emit<PageEvents>): void {
  const { attributes, misspellings } = correctFormAttributes(form);
  if (!REQUIRED_FORM_ATTRIBUTES.some((name) => name in attributes)) return;
  if (form.tag !== "form") {
    emit("nonFormElement", form);
    return;
  }
  for (const misspelling of misspellings) emit("misspelledAttribute", { ...misspelling, form });
  emit("form", { form, attributes });

  const parameters = form.controls.filter(isParameterControl);
  const controlsByName = groupBy(parameters, (control) => control.attributes.name ?? "");
  for (const control of parameters) {
    if (UNKNOWN in control.attributes) continue;
    const { attributes, misspellings } = correctControlAttributes(control);
    for (const misspelling of misspellings) emit("misspelledAttribute", { ...misspelling, form });
    emit("control", { control, attributes, sameNameControls: controlsByName.get(attributes.name ?? "") ?? [] });
  }
}
