import { CONFIRM_JS, CONFIRM_TS, TOOLS_JS, TOOLS_TS } from "../../generated/templates.ts";
import { printJsLiteral } from "../json/print.ts";
import { createTreeObject } from "../json/tree.ts";
import { fillTemplate, quoteJsString } from "../text/quote-code.ts";
import type { SitePlan, ToolPlan } from "./plan.ts";

const TEMPLATES = {
  javascript: { tools: TOOLS_JS, confirm: CONFIRM_JS, end: [] },
  typescript: { tools: TOOLS_TS, confirm: CONFIRM_TS, end: ["export {};\n"] },
};

export type PageLanguage = keyof typeof TEMPLATES;

const toWords = (name: string) => name.replace(/[_.-]+|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();

function generateExecuteLines({ name, title, method, endpoint, origin, hints }: ToolPlan): string[] {
  const confirmationLines = [
    `const rejection = await requestConfirmation(${quoteJsString(title || toWords(name))}, input, signal);`,
    "if (rejection) return rejection;",
  ];
  return [
    ...(hints.consequentialHint ? confirmationLines : []),
    ...(origin ? ["// From a page on another origin, this needs CORS and carries no session."] : []),
    `return call("${method}", ${quoteJsString(endpoint)}, input, signal);`,
  ];
}

function generateRegistration(tool: ToolPlan): string {
  const { name, title, description, schema, hints } = tool;
  const annotations = Object.entries(hints).filter(([, isSet]) => isSet);
  const fields = createTreeObject({
    name,
    ...(title && { title }),
    description,
    inputSchema: schema,
    ...(annotations.length > 0 && { annotations: { entries: annotations } }),
  });
  const body = generateExecuteLines(tool).map((line) => `    ${line}\n`);
  const withoutClosingBrace = printJsLiteral(fields).slice(0, -1);
  return `registerPageTool(${withoutClosingBrace}  async execute(input, { signal }) {\n${body.join("")}  },\n}, lifetime.signal);\n`;
}

/** Returns a module that registers the manifest's tools in the page. */
export function generatePageCode({ tools }: SitePlan, language: PageLanguage = "javascript"): string {
  const template = TEMPLATES[language];
  return [
    fillTemplate(template.tools, tools.map(generateRegistration).join("\n")),
    ...(tools.some(({ hints }) => hints.consequentialHint) ? [template.confirm] : []),
    ...template.end,
  ].join("\n");
}
