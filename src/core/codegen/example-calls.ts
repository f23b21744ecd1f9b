// Calls with example arguments, to paste into a shell or the browser's console.

import { splitEndpoint, toRequest } from "../http/request.ts";
import { printJsLiteral } from "../json/print.ts";
import { toTree } from "../json/tree.ts";
import type { Auth } from "../manifest/auth.ts";
import { quoteJsString, quoteShellWord } from "../text/quote-code.ts";
import { generateExampleArguments } from "./example-arguments.ts";
import type { ToolPlan } from "./plan.ts";

const SCHEMA_MISMATCH_COMMENT = "No arguments were found that match the schema. Replace these with your own.";

function getAuthFlags(auth: Auth): string[] {
  if (auth.kind === "oauth2") return ['-H "Authorization: Bearer $ACCESS_TOKEN"'];
  if (auth.kind !== "apiKey") return [];
  const name = quoteShellWord(auth.header);
  return [name === auth.header ? `-H "${name}: $API_KEY"` : `-H ${name}": $API_KEY"`];
}

function createExampleRequest({ method, endpoint, schema }: ToolPlan) {
  const { input, isValid } = generateExampleArguments(schema, endpoint);
  const target = endpoint.slice(splitEndpoint(endpoint).origin.length);
  try {
    return { ...toRequest(method, target, input), isValid };
  } catch {
    return { url: target, body: undefined, isValid: false };
  }
}

/** A command for a POSIX shell. Secrets come from the environment. */
export function generateCurl(tool: ToolPlan, auth: Auth, siteOrigin: string): string {
  const { url, body, isValid } = createExampleRequest(tool);
  const { href } = new URL((tool.origin ?? siteOrigin) + url);
  const impliedMethod = body ? "POST" : "GET";
  const command = [
    "curl",
    // Otherwise curl expands brackets and braces into several URLs.
    ...(/[[\]{}]/.test(href) ? ["--globoff"] : []),
    ...(tool.method === impliedMethod ? [] : tool.method === "HEAD" ? ["--head"] : ["-X", tool.method]),
    quoteShellWord(href),
  ];
  const bodyFlags = body ? ['-H "Content-Type: application/json"', `-d ${quoteShellWord(body)}`] : [];
  return `${isValid ? "" : `# ${SCHEMA_MISMATCH_COMMENT}\n`}${[command.join(" "), ...getAuthFlags(auth), ...bodyFlags].join(" \\\n  ")}\n`;
}

const CALL_TOOL_FUNCTION = `async function callTool(name, input) {
  const findTool = (tools) => tools.find((tool) => tool.name === name);
  const api = document.modelContext ?? navigator.modelContext;
  if (api?.executeTool) return api.executeTool(findTool(await api.getTools()), input);
  if (api?.invokeTool) return api.invokeTool(name, input); // Firefox
  if (!window.ToolSource) return "This browser has no API to call a tool.";
  const source = new ToolSource(window); // The draft lists tools in a later task.
  await new Promise((resolve) => {
    source.onchange = resolve;
    setTimeout(resolve, 1000);
  });
  return findTool(source.tools).execute(input);
}`;

/** Calls a registered tool as an agent would, under any form of the API. */
export function generateConsoleCall({ name, schema, endpoint }: ToolPlan): string {
  const { input, isValid } = generateExampleArguments(schema, endpoint);
  const call = `await callTool(${quoteJsString(name)}, ${printJsLiteral(toTree(input))});`;
  return `${CALL_TOOL_FUNCTION}\n${isValid ? "" : `// ${SCHEMA_MISMATCH_COMMENT}\n`}${call}\n`;
}
