/** A handler reports a failure by returning `{ error }`. */
const HANDLER_IMPORTS = {
  search_reference: () => import("./search-reference.ts"),
  read_page: () => import("./read-page.ts"),
  validate_manifest: () => import("./validate-manifest.ts"),
};

/** Runs the tool `name` on the string `input[parameter]`. `registerPageTool` converts a thrown error to a result. */
export default async function callSiteTool(
  name: keyof typeof HANDLER_IMPORTS,
  parameter: string,
  input: Record<string, unknown>,
): Promise<object> {
  const text = input[parameter];
  if (typeof text !== "string" || !text.trim()) throw new Error(`Send ${parameter} as a non-empty string.`);
  try {
    const result = await (await HANDLER_IMPORTS[name]()).default(text);
    return "error" in result ? { isError: true, error: result.error } : result;
  } catch {
    throw new Error("The site could not be reached. Reload the page and try again.");
  }
}
