import {
  createManifestWithTools,
  downloadFromButton,
  downloadManifest,
  getButton,
  getRegion,
  getTextbox,
  importText,
} from "../support/builder.ts";
import { getDraftControls } from "../support/drafts.ts";
import { BOOKINGS_OPENAPI, createOpenApiDocument } from "../support/openapi.ts";
import { expect, expectAccessible, test } from "../support/site.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ page }) => page.goto("builder/"));

const UNUSUAL_MANIFEST = `{
  "tools": [
    {
      "x-cost": 12345678901234567890,
      "name": "ship",
      "inputSchema": {
        "properties": {
          "2": { "$ref": "#/$defs/destination", "description": "To" },
          "1": {
            "type": ["string", "null"],
            "enum": ["a, b", null]
          }
        },
        "$defs": {
          "destination": { "type": "object" }
        }
      },
      "endpoint": "/ship"
    }
  ],
  "version": 1.0,
  "auth": { "type": "bearer" }
}
`;

test("an import preserves the fields that the form cannot edit", async ({ page }) => {
  await importText(page, `\uFEFF${UNUSUAL_MANIFEST.replaceAll("\n", "\r\n")}`);
  await expect(getTextbox(page, "Version")).toHaveAccessibleDescription(/Imported as 1\.0/);
  await expect(getRegion(page, "Tools")).toContainText("Preserved as imported: x-cost");
  await getTextbox(page.getByRole("group", { name: "Parameter 2" }), "Description").fill("Where to");
  await getTextbox(page, "choice 1").fill("a, b, c");
  const expected = UNUSUAL_MANIFEST.replace('"To"', '"Where to"').replace('"a, b"', '"a, b, c"');
  expect((await downloadFromButton(page, "Save mcp.json")).text).toBe(expected);
});

test("a rejected import shows the reason, and preserves both the form and the text", async ({ page }) => {
  const rejectedInputs = [
    ['{ "mcpServers": { "shop": { "command": "shop" } } }', "an MCP client configuration"],
    ['{ "name": "Shop", "tools": 3 }', "is not an array"],
    ['{ "name": "Shop", "tools": [], }', "not valid JSON"],
  ];
  for (const [text, reason] of rejectedInputs) {
    await importText(page, text);
    await expect(getRegion(page, "Import").getByRole("alert")).toContainText(reason);
    await expect(getTextbox(page, "Manifest or OpenAPI document to import")).toHaveText(text);
    await getButton(page, "Manifest or OpenAPI").click();
  }
  expect((await downloadManifest(page)).name).toBe("Full Test Store");
  await getButton(page, "Manifest or OpenAPI").click();
  await getButton(page, "Apply safe fixes and import").click();
  expect(await downloadManifest(page)).toEqual({ name: "Shop", tools: [] });
});

test("safe fixes convert a near dialect into an editable form", async ({ page }) => {
  await importText(page, JSON.stringify(createManifestWithTools(1)).replace('"endpoint"', '"Endpoint"'));
  await expect(getTextbox(page, "Endpoint")).toHaveValue("");
  await getButton(page, "Apply safe fixes").click();
  await expect(getTextbox(page, "Endpoint")).toHaveValue("/api/find_0");
  await expect(getRegion(page, "Status")).toContainText("Valid");
});

test("with 1,000 tools, the last can be edited, and Copy includes all of them", async ({ page }) => {
  const manifest = createManifestWithTools(1000);
  await importText(page, JSON.stringify(manifest));
  await page.locator(".tool-toggle").last().click();
  await page.locator(".tool").last().getByLabel("Endpoint").fill("invalid");
  await expect(page.locator(".status-link")).toHaveText("1 error");
  await page.locator(".pane [data-copy]").click();
  manifest.tools[999].endpoint = "invalid";
  await expect(page.locator(".pane [data-copy]")).toHaveText("Copied");
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(manifest);
});

const selectFile = (page, name, text) =>
  getRegion(page, "Import")
    .locator("[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("selected operations of pasted YAML are imported as a new draft, with conversion notes", async ({ page }) => {
  await getTextbox(getRegion(page, "Site"), "Name").fill("Earlier work");
  await importText(page, BOOKINGS_OPENAPI);
  await expect(getButton(page, "Import 0 tools")).toBeDisabled();
  for (const name of [/^PATCH/, /^DELETE/, /photo/]) await page.getByRole("checkbox", { name }).check();
  const notes = getRegion(page, "Conversion notes");
  await expect(notes).toContainText("addPhoto: Not imported. Its body is image/png");
  await expect(notes).toContainText("X-CSRF-Token is not an argument");
  await expectAccessible(page);
  await getTextbox(page, "Base URL").fill("/v2/");
  await getButton(page, "Import 2 tools").click();
  const { name, tools } = await downloadManifest(page);
  expect([name, ...tools.map(({ endpoint }) => endpoint)]).toEqual([
    "Bookings",
    "/v2/bookings/{id}?notify={notify}",
    "/v2/bookings/{id}",
  ]);
  await getDraftControls(page).open("Earlier work");
  await expect(getTextbox(getRegion(page, "Site"), "Name")).toHaveValue("Earlier work");
});

test("a selected file may be a manifest, or a document with 1,000 operations to filter", async ({ page }) => {
  await getButton(page, "Manifest or OpenAPI").click();
  await selectFile(page, "old.yaml", 'swagger: "2.0"\npaths: {}');
  await expect(getRegion(page, "Import").getByRole("alert")).toContainText("Convert it to OpenAPI 3");
  await selectFile(page, "api.json", `\uFEFF${JSON.stringify(createOpenApiDocument(1000))}`);
  await page.getByLabel("Filter operations").fill("999 shelves");
  await getButton(page, "Select all 1").click();
  await getButton(page, "Import 1 tool").click();
  expect((await downloadManifest(page)).tools).toMatchObject([{ name: "fill_999" }]);

  await getButton(page, "Manifest or OpenAPI").click();
  await selectFile(page, "mcp.json", JSON.stringify(createManifestWithTools(1)));
  await expect(getTextbox(getRegion(page, "Site"), "Name")).toHaveValue("Shelves");
});

async function dropFile(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], fileName));
      return transfer;
    },
    [name, [...bytes]],
  );
  await getRegion(page, "Site").dispatchEvent("drop", { dataTransfer });
}

test("a dropped file opens if it is UTF-8, and may be curl output", async ({ page }) => {
  const manifest = '{ "name": "Café", "tools": [] }';
  await dropFile(page, "mcp.json", Buffer.from(manifest, "latin1"));
  await expect(getRegion(page, "Import").getByRole("alert")).toContainText("not UTF-8");
  await expect(getTextbox(getRegion(page, "Site"), "Name")).toHaveValue("Full Test Store");
  await dropFile(page, "response.txt", Buffer.from(`HTTP/2 200\r\ncontent-type: application/json\r\n\r\n${manifest}`));
  await expect(getTextbox(getRegion(page, "Site"), "Name")).toHaveValue("Café");
  await expect(getRegion(page, "Import")).toBeHidden();
});

test("the picker's selection persists across a reload and an edit, and the edited document is imported", async ({
  page,
}) => {
  await importText(page, BOOKINGS_OPENAPI);
  await page.getByRole("checkbox", { name: /^DELETE/ }).check();
  await getTextbox(page, "Base URL").fill("/v2");
  await page.reload();
  await expect(getButton(page, "Import 1 tool")).toBeVisible();
  await getRegion(page, "Import").locator(".cm-content").press("ControlOrMeta+a");
  await page.keyboard.insertText(BOOKINGS_OPENAPI.replace("cancelBooking", "deleteBooking"));
  await expect(getButton(page, "Import 1 tool")).toBeHidden();
  await getButton(page, "Import").click();
  await getButton(page, "Import 1 tool").click();
  expect((await downloadManifest(page)).tools).toMatchObject([
    { name: "deleteBooking", endpoint: "/v2/bookings/{id}" },
  ]);
});

test("a selected OpenAPI file persists across a reload, and one too large to store keeps its selection", async ({
  page,
}) => {
  const checkbox = page.getByRole("checkbox", { name: /^DELETE/ });
  await getButton(page, "Manifest or OpenAPI").click();
  await selectFile(page, "api.yaml", BOOKINGS_OPENAPI);
  await checkbox.check();
  await page.reload();
  await expect(checkbox).toBeChecked();

  const largeDocument = `${BOOKINGS_OPENAPI}\n# ${"x".repeat(11 * 2 ** 20)}`;
  await selectFile(page, "large.yaml", largeDocument);
  await expect(getRegion(page, "Import")).toContainText("too large to store");
  await page.reload();
  await expect(getRegion(page, "Import")).toContainText("large.yaml");
  await selectFile(page, "large.yaml", largeDocument);
  await getButton(page, "Import 1 tool").click();
  expect((await downloadManifest(page)).tools).toMatchObject([{ name: "cancelBooking" }]);
});
