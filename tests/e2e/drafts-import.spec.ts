import { getButton, getRegion } from "../support/builder.ts";
import { getDraftControls } from "../support/drafts.ts";
import { expect, test } from "../support/site.ts";

test("neither the form's manifest nor a rejected file overwrites the import editor's text", async ({ page }) => {
  await page.goto("builder/#import");
  const panel = getRegion(page, "Import");
  const editor = panel.locator(".cm-content");
  await editor.fill('{"name":"MYWORK",');
  await getButton(page, "Edit the form's manifest here").click();
  await expect(editor).toContainText("Full Test Store");
  const buffer = Buffer.from('{"name":"rejected",}');
  await panel.locator("[type=file]").setInputFiles({ name: "mcp.json", mimeType: "application/json", buffer });
  await expect(editor).toContainText("rejected");
  await expect(panel.getByRole("alert")).toContainText("Not imported");
  await page.reload();
  await expect(getDraftControls(page).toggle).toHaveText("Drafts (3)");
  await getDraftControls(page).toggle.click();
  await page.locator(".drafts-open").last().click();
  await expect(editor).toHaveText('{"name":"MYWORK",');
});
