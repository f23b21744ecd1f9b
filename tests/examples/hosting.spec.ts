import { rmSync } from "node:fs";
import { expect } from "@playwright/test";
import { readExample } from "../support/examples.ts";
import { RECIPES, test } from "../support/hosting-recipes.ts";

const MANIFEST = "/.well-known/mcp.json";

for (const serverName of Object.keys(RECIPES)) {
  test(`${serverName} exempts the manifest from its dotfile rule and its fallback`, async ({ deploy, request }) => {
    const { url, root } = await deploy(serverName);

    const manifest = await request.get(url + MANIFEST);
    expect(manifest.status()).toBe(200);
    expect(manifest.headers()["content-type"]).toMatch(/^application\/json\b/);
    expect(manifest.headers()["access-control-allow-origin"]).toBe("*");
    expect(await manifest.text()).toBe(readExample("store/mcp.json"));

    for (const page of ["/", "/some/route"]) {
      const response = await request.get(url + page);
      expect(await response.text()).toContain("<h1>Full Test Store</h1>");
      expect(response.headers().link).toBe(`<${MANIFEST}>; rel="mcp-manifest"`);
    }
    expect(await (await request.get(`${url}/.env`)).text()).not.toContain("PRIVATE");

    rmSync(root + MANIFEST);
    expect((await request.get(url + MANIFEST)).status()).toBe(404);
  });
}

for (const serverName of ["nginx", "apache2"]) {
  test(`${serverName} redirects HTTP to HTTPS`, async ({ deploy, request }) => {
    const { plainUrl } = await deploy(serverName);
    const response = await request.get(plainUrl + MANIFEST, { headers: { Host: "shop.example" }, maxRedirects: 0 });
    expect([response.status(), response.headers().location]).toEqual([308, `https://shop.example${MANIFEST}`]);
  });
}

test("the untested recipes contain the settings that the page explains", () => {
  expect(readExample("untested/github-pages.yml")).toMatch(/upload-pages-artifact@v5[\s\S]*include-hidden-files: true/);
  expect(readExample("untested/_headers")).toContain(`${MANIFEST}\n  Content-Type: application/json`);
});
