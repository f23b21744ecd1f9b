import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createScratchProject } from "../support/scratch-build.ts";
import { findFreePort } from "../support/web-servers.ts";

test("the development server shows an edit to the page script, and to what it imports on demand", async ({ page }) => {
  test.slow();
  const project = createScratchProject();
  const port = await findFreePort();
  const env = { ...project.env, PORT: String(port), SITE_URL: "https://example.com/docs/" };
  const server = spawn(process.execPath, ["src/build/dev.ts"], { cwd: project.root, env, stdio: "ignore" });
  try {
    await expect(async () => {
      await page.goto(`http://localhost:${port}/docs/manifest/`);
      await page.getByRole("button", { name: /theme/ }).click();
      await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    }).toPass({ timeout: 120_000 });

    for (const file of ["src/layouts/page-script.ts", "src/features/reading/outline.ts"]) {
      appendFileSync(project.getPath(file), `document.title = "${file}";\n`);
      await expect(page).toHaveTitle(file, { timeout: 60_000 });
    }
  } finally {
    server.kill();
    await once(server, "exit");
    project.remove();
  }
});
