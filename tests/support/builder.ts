import { readFile } from "node:fs/promises";

export const getButton = (scope, name) => scope.getByRole("button", { name, exact: true });
export const getTextbox = (scope, name) => scope.getByRole("textbox", { name, exact: true });
export const getRegion = (page, name) => page.getByRole("region", { name, exact: true });

export async function downloadFromButton(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, name).click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}

export const downloadManifest = async (page) => JSON.parse((await downloadFromButton(page, "Save mcp.json")).text);

export async function importText(page, text) {
  await getButton(page, "Manifest or OpenAPI").click();
  const editor = getRegion(page, "Import").locator(".cm-content");
  await editor.press("ControlOrMeta+a");
  await editor.evaluate((element, pastedText) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pastedText);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await getButton(page, "Import").click();
}

export function createManifestWithTools(count) {
  const tools = Array.from({ length: count }, (_, index) => ({
    name: `find_${index}`,
    description: `Find the items in aisle ${index}. Use it when a shopper asks. Returns the matches.`,
    endpoint: `/api/find_${index}`,
    inputSchema: {
      type: "object",
      properties: {
        query: { type: "string", description: "Words to look for" },
        order: { type: "string", description: "How to sort", enum: ["price", "name"] },
      },
      required: ["query"],
    },
  }));
  return { name: "Shelves", description: "Many shelves.", version: "1.0.0", tools };
}
