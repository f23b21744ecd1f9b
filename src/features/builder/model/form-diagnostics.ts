import type { Severity } from "../../../core/diagnostics/finding.ts";
import type { JsonKey } from "../../../core/json/pointer.ts";
import { printJsonLine } from "../../../core/json/print.ts";
import { getTreeValue, type JsonTree } from "../../../core/json/tree.ts";
import { getAuthFieldNames, getFormAuthType } from "./auth.ts";
import type { BuilderForm, BuilderParameter, BuilderTool } from "./form.ts";
import { allowsType, getChoices, getChoicesPath, isOfType } from "./parameter-types.ts";
import { findAppliedSchemas } from "./rename-parameters.ts";

export interface FormDiagnostic {
  /** The element id of the control or group that the diagnostic applies to. */
  id: string;
  severity: Severity;
  message: string;
}

export type DiagnosticsByControl = Map<string, FormDiagnostic[]>;

const isOneOf = (key: JsonKey | undefined, ...keys: string[]) => keys.includes(String(key));

function findToolControlId(
  { id, parameters }: BuilderTool,
  [field, keyword, name, parameterKeyword]: JsonKey[],
): string {
  if (isOneOf(field, "name", "description", "endpoint", "method")) return `${id}/${field}`;
  if (field !== "inputSchema") return `${id}/body`;
  const parameter = keyword === "properties" && parameters.findLast((candidate) => candidate.name === name);
  if (!parameter) return `${id}/parameters`;
  return `${id}/${parameter.id}${isOneOf(parameterKeyword, "type", "description", "enum") ? `/${parameterKeyword}` : ""}`;
}

/** Returns the id of the control for a JSON path in the manifest, or else of the nearest enclosing group. */
export function findControlId(form: BuilderForm, [field, key, ...rest]: JsonKey[]): string {
  if (isOneOf(field, "name", "description", "version", "author")) return `site/${field}`;
  if (field === "auth") {
    const isShown =
      isOneOf(key, "name", "tokenUrl", "scopes") && isOneOf(key, ...getAuthFieldNames(getFormAuthType(form) ?? "none"));
    return isShown ? `auth/${key}` : "auth";
  }
  if (field !== "tools") return "site";
  const tool = form.tools[Number(key)];
  return tool ? findToolControlId(tool, rest) : "tools";
}

function checkChoices(schema: JsonTree | undefined): string | undefined {
  const [type, choices] = [getTreeValue(schema, "type"), getChoices(schema)];
  if (choices.includes("")) return "A choice is empty. Enter a value or remove it.";
  const mismatchedChoice = type ? choices.find((choice) => !isOfType(choice, type)) : undefined;
  if (mismatchedChoice === undefined) return undefined;
  return `The choice \`${printJsonLine(mismatchedChoice)}\` is not of type ${[type].flat().join(" or ")}, so no agent can send it.`;
}

/** Returns a message if a subschema rejects the changed type. The form cannot edit or convert subschemas. */
function checkTypeChange(
  { source }: BuilderTool,
  { importedName, originalSchema, schema }: BuilderParameter,
): string | undefined {
  const [rootSchema, type] = [getTreeValue(source, "inputSchema"), getTreeValue(schema, "type")];
  if (
    !originalSchema ||
    importedName === undefined ||
    typeof type !== "string" ||
    type === getTreeValue(originalSchema, "type")
  )
    return undefined;
  if (
    findAppliedSchemas(rootSchema).every((subschema) =>
      allowsType(getTreeValue(subschema, "properties", importedName), type, rootSchema),
    )
  )
    return undefined;
  return `A subschema of \`inputSchema\` still requires the previous type and rejects type ${type}. Revert the type, or edit the manifest as text.`;
}

function checkParameter(
  { name, schema }: BuilderParameter,
  isDuplicate: boolean,
): [field: string, message: string | undefined][] {
  return [
    ["name", name.trim() ? undefined : "A parameter has no name. Enter a name or remove the parameter."],
    ["name", name && isDuplicate ? `Two parameters are named \`${name}\`, and agents see only the last.` : undefined],
    ["enum", checkChoices(getTreeValue(schema, ...getChoicesPath(schema)))],
  ];
}

/** Returns warnings for input that is valid in a manifest, but is incomplete or would fail in the generated server. */
export function collectFormWarnings(form: BuilderForm): FormDiagnostic[] {
  const warnings: FormDiagnostic[] = [];
  const addWarning = (id: string, message: string) => warnings.push({ id, severity: "warning", message });
  for (const tool of form.tools) {
    const seenNames = new Set<string>();
    for (const parameter of tool.parameters) {
      for (const [field, message] of checkParameter(parameter, seenNames.has(parameter.name))) {
        if (message) addWarning(`${tool.id}/${parameter.id}/${field}`, message);
      }
      const conflict = checkTypeChange(tool, parameter);
      if (conflict) addWarning(`${tool.id}/${parameter.id}/type`, conflict);
      seenNames.add(parameter.name);
    }
  }
  return warnings;
}
