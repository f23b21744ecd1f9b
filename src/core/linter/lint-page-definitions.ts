// Applies the rules that in-page tools share with manifests: those for names, descriptions and input schemas.

import type { Visitor } from "../diagnostics/rule.ts";
import type { JsonKey } from "../json/pointer.ts";
import { createRootNode, getDescendantNode, isObject, type JsonObject } from "../json/value.ts";
import type { ManifestEvents } from "../manifest/events.ts";
import { containsUnknown, FUNCTION, type PageDescription, UNKNOWN } from "../page/description.ts";
import { getAttributeLocation } from "../page/elements.ts";
import { listNamedRegistrations } from "../page/tools.ts";
import { lengthOverBudget } from "../rules/manifest/length-over-budget.ts";
import { schemaNotObject } from "../rules/manifest/schema-not-object.ts";
import { toolNameDuplicate } from "../rules/manifest/tool-name-duplicate.ts";
import { locateToolField, type PageDiagnostic, type PageEvents } from "../rules/page/shared/page-rule.ts";
import { METADATA_KEY } from "../rules/page/shared/tool-fields.ts";
import { findOversizedTexts } from "./draft-lengths.ts";
import { lintToolDefinition } from "./lint-tool-definition.ts";

/** A diagnostic on the name concerns the whole registration, since the browser rejects an invalid name. */
const getSubject = (path: JsonKey[], registration: PageEvents["registration"]) =>
  path[0] === "name" ? registration : undefined;

export const createDefinitionVisitor = (report: (diagnostic: PageDiagnostic) => void): Visitor<PageEvents> => ({
  toolObject({ tool, fields }) {
    if (Array.isArray(fields.inputSchema)) {
      report({ rule: schemaNotObject, messageId: "array", location: locateToolField(tool, ["inputSchema"]) });
    }
    for (const diagnostic of lintKnownValues(fields)) {
      const { path, isKey } = diagnostic.location;
      report({ ...diagnostic, location: locateToolField(tool, path, { isKey }), subject: getSubject(path, tool) });
    }
  },
  draftToolObject(event) {
    for (const diagnostic of lintDraftDefinition(event)) report(diagnostic);
  },
  form({ form, attributes: { toolname: name, tooldescription: description } }) {
    // Unlike a script tool, a form can have an empty description, which then counts as too short.
    for (const diagnostic of lintKnownValues({ name, description: description === "" ? " " : description })) {
      const { path } = diagnostic.location;
      report({
        ...diagnostic,
        location: getAttributeLocation(form, `tool${path[0]}`),
        subject: getSubject(path, form),
      });
    }
  },
  control({ control, attributes: { toolparamdescription: description } }) {
    if (!description) return;
    // The browser generates the control's schema, so only the length of its description needs checking.
    const { subschema: checkLength } = lengthOverBudget.create((diagnostic) =>
      report({
        ...diagnostic,
        rule: lengthOverBudget,
        fix: undefined,
        location: getAttributeLocation(control, "toolparamdescription"),
      }),
    );
    checkLength?.({
      node: createRootNode({ description }),
      parentKeyword: "properties",
    } as ManifestEvents["subschema"]);
  },
});

/** The schema rules that do not assume that the schema describes parameters. */
const OUTPUT_SCHEMA_RULE_IDS = new Set([
  "schema-invalid",
  "schema-keyword-misspelt",
  "schema-pattern-invalid",
  "schema-ref-dangling",
]);

/** Applies the same rules to a tool on `toolManager`, with the draft's length guidance in place of Chrome's. */
function* lintDraftDefinition({
  tool,
  fields,
  properties = {},
}: PageEvents["draftToolObject"]): Generator<PageDiagnostic> {
  // A value that both shapes share has already been checked as a top-level field.
  const isShared = (key: JsonKey = "") =>
    tool.api === "both" && (key === "name" || JSON.stringify(fields[key]) === JSON.stringify(properties[key]));
  const locateMetadata = (path: JsonKey[], isKey = false) => locateToolField(tool, [METADATA_KEY, ...path], { isKey });

  if (Array.isArray(properties.inputSchema) && !isShared("inputSchema"))
    yield { rule: schemaNotObject, messageId: "array", location: locateMetadata(["inputSchema"]) };
  for (const diagnostic of lintKnownValues({ ...properties, name: fields.name })) {
    const { path, isKey } = diagnostic.location;
    if (isShared(path[0]) || diagnostic.rule.id === lengthOverBudget.id) continue;
    const location = path[0] === "name" ? locateToolField(tool, path) : locateMetadata(path, isKey);
    yield { ...diagnostic, location, subject: getSubject(path, tool) };
  }
  for (const diagnostic of lintKnownValues({ inputSchema: properties.outputSchema })) {
    const { path, isKey } = diagnostic.location;
    if (OUTPUT_SCHEMA_RULE_IDS.has(diagnostic.rule.id))
      yield { ...diagnostic, location: locateMetadata(["outputSchema", ...path.slice(1)], isKey) };
  }
  for (const { path, ...args } of findOversizedTexts(properties)) {
    // Chrome's limits for descriptions are lower.
    if (path.at(-1) === "description" && path[0] !== "outputSchema" && isShared(path[0])) continue;
    const location = locateMetadata(path, args.textKind === "schema key");
    yield { rule: lengthOverBudget, messageId: "overDraftLimit", args, location };
  }
}

/** These rules report a missing `$ref` target, which an unknown part of the schema may contain. */
const REFERENCE_RULE_IDS = new Set(["schema-ref-dangling", "schema-ref-remote"]);

const isStaticallyUnknown = (value: unknown) =>
  value === UNKNOWN || value === FUNCTION || (isObject(value) && UNKNOWN in value);

/** Runs `lintToolDefinition`, and drops the diagnostics that depend on an unknown value. */
function lintKnownValues({ name, description, inputSchema }: JsonObject) {
  // Unlike a manifest, a page may have an empty schema and may omit `required`.
  const isEmptySchema = isObject(inputSchema) && Object.keys(inputSchema).length === 0;
  const tool = { name, description: description || undefined, inputSchema: isEmptySchema ? undefined : inputSchema };
  const getValue = (path: JsonKey[]) => getDescendantNode(createRootNode(tool), path.map(String)).value;
  const isPartialSchema = containsUnknown(inputSchema);
  return lintToolDefinition(tool).filter(({ rule, location: { path } }) => {
    if (rule.id === "required-not-listed") return false;
    const value = getValue(path);
    if (isStaticallyUnknown(value)) return false;
    if (rule.id === "required-undeclared") {
      const schemaPath = path.slice(0, -2);
      return ![schemaPath, [...schemaPath, "properties"]].map(getValue).some(isStaticallyUnknown);
    }
    if (REFERENCE_RULE_IDS.has(rule.id)) return !isPartialSchema;
    return !(Array.isArray(value) && value.includes(UNKNOWN));
  });
}

/** Reports each tool that has the name of an earlier one, if the scope of either contains that of the other. */
export function findDuplicateToolNames(page: PageDescription): PageDiagnostic[] {
  const diagnostics: PageDiagnostic[] = [];
  // A key is a name and a scope. `enclosingKeys` has the keys of each registered scope and of all its ancestors.
  const registeredKeys = new Set<string>();
  const enclosingKeys = new Set<string>();
  for (const { registration, name, location } of listNamedRegistrations(page)) {
    const { scope = [] } = registration;
    // Fallback branches register one name on each API, which is not a duplicate.
    const isDraftOnly = "api" in registration && registration.api === "toolManager";
    const keys = scope.map((_, index) => JSON.stringify([name, isDraftOnly, ...scope.slice(0, index + 1)]));
    const innermostKey = keys.at(-1);
    const rejection = "rejection" in registration ? registration.rejection : undefined;
    if (
      /duplicate/i.test(rejection?.message ?? "") ||
      keys.some((key) => registeredKeys.has(key)) ||
      (innermostKey && enclosingKeys.has(innermostKey))
    ) {
      diagnostics.push({
        rule: toolNameDuplicate,
        messageId: "duplicateOnPage",
        args: { name },
        location,
        subject: registration,
      });
    }
    if (!innermostKey || rejection) continue;
    registeredKeys.add(innermostKey);
    for (const key of keys) enclosingKeys.add(key);
  }
  return diagnostics;
}
