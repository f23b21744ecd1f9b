// Finds tools that are registered through a package's hook, such as `useWebMCP`, whose source is not analyzed.
import { isObject } from "../../json/value.ts";
import { type ScriptTool, UNKNOWN } from "../../page/description.ts";
import { BROWSER_MODELS } from "../evaluator/browser-models.ts";
import { Evaluator } from "../evaluator/evaluator.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import { toJsonWithLocations } from "../evaluator/to-json.ts";
import { getSpecifierName } from "../modules/module-index.ts";
import { getNodeLocation, type IndexedScript } from "../script/index-script.ts";
import { getBinding } from "../script/scopes.ts";
import { getParentCall } from "../script/syntax.ts";

const HOOK_NAME = /^use(Web)?Mcp(Tool)?$|^(register|use)WebMcpTool$|^(provide|declare)ExperimentalWebMcpTools?$/i;

/** Hooks rename and convert fields, so each tool has only the fields that all hooks forward unchanged. */
export function findHookTools(project: Project, script: IndexedScript): ScriptTool[] {
  const calls = script.program.body.flatMap((statement) => {
    if (
      statement.type !== "ImportDeclaration" ||
      project.modules.importGraph.resolve(statement.source.value, script.file)
    )
      return [];
    return statement.specifiers.flatMap((specifier) => {
      const name = specifier.type === "ImportSpecifier" ? getSpecifierName(specifier.imported) : specifier.local.name;
      if (!HOOK_NAME.test(name) || !/web-?mcp/i.test(name + statement.source.value)) return [];
      return getBinding(specifier.local)?.reads.flatMap((read) => getParentCall(read) ?? []) ?? [];
    });
  });
  // Nuxt auto-imports hooks, so they appear as undeclared identifiers.
  const autoImportedUses = [...script.scope.unresolvedIdentifiers].flatMap(([name, uses]) =>
    /^useWebMcp(Tool)?$/i.test(name) ? uses : [],
  );
  for (const use of autoImportedUses) {
    const call = !getBinding(use) && getParentCall(use);
    if (call) calls.push(call);
  }
  const definitions = calls.flatMap((call) => {
    const [firstArgument = call] = call.arguments;
    const items =
      firstArgument.type === "ArrayExpression" ? firstArgument.elements.flatMap((item) => item ?? []) : [firstArgument];
    return items.map((item) => ({ call, item }));
  });
  return definitions.map(({ call, item }) => {
    const evaluator = new Evaluator(project, BROWSER_MODELS.current);
    const { value, ...locations } = toJsonWithLocations(evaluator, evaluator.evaluate(item));
    if (!isObject(value)) return { location: getNodeLocation(call), value: UNKNOWN };
    const { name = UNKNOWN, description = UNKNOWN, inputSchema = value[UNKNOWN], annotations } = value;
    const schema = isObject(inputSchema) && inputSchema.type === "object" ? inputSchema : inputSchema ? UNKNOWN : {};
    return {
      location: getNodeLocation(call),
      ...locations,
      value: { name, description, inputSchema: schema, annotations, [UNKNOWN]: UNKNOWN },
    };
  });
}
