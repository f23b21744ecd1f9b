import { rmSync } from "node:fs";
import { expect } from "@playwright/test";
import { RECIPES, test } from "../support/hosting-recipes.ts";
import { checkStrictly } from "../support/run-check.ts";
import { startStore } from "../support/store.ts";

const checkDeployment = ({ url, cert }) => checkStrictly(url, { env: { NODE_EXTRA_CA_CERTS: cert } });

function expectNoFindings({ status, rules, discovery }) {
  expect({ status, rules, agree: discovery.agree }).toEqual({ status: 0, rules: [], agree: true });
  expect(Object.values(discovery.signals)).toEqual(Array(3).fill(discovery.manifest.url));
}

test("check --strict passes on the Full Test Store", async () => {
  const store = await startStore();
  expectNoFindings(await checkDeployment(store).finally(store.close));
});

for (const program of Object.keys(RECIPES)) {
  test(`check --strict passes on the ${program} recipe`, async ({ deploy }) => {
    expectNoFindings(await checkDeployment(await deploy(program)));
  });
}

const WITHOUT_NGINX_EXEMPTION = { "location = /.well-known/mcp.json": "location = /unused" };
const WITHOUT_EXPRESS_ROUTE = { 'app.get("/.well-known/mcp.json"': 'app.get("/unused"' };

const MISCONFIGURATIONS = {
  "express.static skipping the directory": {
    program: "express",
    changes: { ...WITHOUT_EXPRESS_ROUTE, '"/{*page}"': '"/page"' },
    finding: { rule: "manifest-status", message: expect.stringMatching(/404.*start with a dot/) },
  },
  "an nginx dotfile rule": {
    program: "nginx",
    changes: { ...WITHOUT_NGINX_EXEMPTION, "(?!well-known/)": "" },
    finding: { rule: "manifest-status", message: expect.stringMatching(/403.*dotfiles/) },
  },
  "an upload that dropped the directory": {
    program: "caddy",
    isDirectoryMissing: true,
    finding: { rule: "manifest-status", message: expect.stringMatching(/404.*upload/) },
  },
  "nginx's fallback hiding a missing file": {
    program: "nginx",
    changes: WITHOUT_NGINX_EXEMPTION,
    isDirectoryMissing: true,
    finding: { rule: "html-page", message: expect.stringContaining("fallback") },
  },
  "Express's fallback hiding the file": {
    program: "express",
    changes: WITHOUT_EXPRESS_ROUTE,
    finding: { rule: "html-page", message: expect.stringContaining("fallback") },
  },
};

for (const [scenario, { program, changes, isDirectoryMissing, finding }] of Object.entries(MISCONFIGURATIONS)) {
  test(`check reports ${scenario}`, async ({ deploy }) => {
    const site = await deploy(program, { changes });
    if (isDirectoryMissing) rmSync(`${site.root}/.well-known`, { recursive: true });
    expect(await checkDeployment(site)).toMatchObject({ status: 1, findings: [finding] });
  });
}
