// Runs at build time.
import { globSync, readFileSync } from "node:fs";
import { readExample } from "../../render/example-source.ts";

/** Adds a tool registration to `code` if it calls a tool but registers none. */
function ensureToolRegistration(code: string): string {
  if (!code.includes("executeTool(") || code.includes("registerTool(")) return code;
  return `await registerSearch(); // Added here, so that there is a tool to call.

${code}

async function registerSearch() {
${readExample("in-page/search-products.js").replace(/^(?=.)/gm, "  ")}
}`;
}

/** Returns the code of each self-contained example, by path under content/examples. The first is the default. */
export function listPlaygroundExamples(): Record<string, string> {
  const files = globSync("{in-page,recipes}/*.{js,html}", { cwd: "content/examples" }).sort();
  const examples = files
    .map((file) => [file.replaceAll("\\", "/"), `${ensureToolRegistration(readExample(file))}\n`] as const)
    .filter(([, code]) => !/^\s*import\b/m.test(code));
  return { "cart.html": readFileSync("src/features/playground/cart.html", "utf8"), ...Object.fromEntries(examples) };
}
