import { expect, test } from "vitest";
import { chooseDownloadName } from "../../../src/features/validator/file-formats.ts";

test.each([
  ['{ "name": "Shop" }', "page.html", "mcp.json"],
  ['// Shop\n{ "name": "Shop" }', "tools.js", "mcp.json"],
  ['{ "name": "Shop" }', "api.yaml", "mcp.json"],
  ['{ "name": "Shop" }', "Shop.JSON", "Shop.JSON"],
  ['{ "name": "Shop" }', undefined, "mcp.json"],
  ["openapi: 3.1.0", "api.yaml", "api.yaml"],
  ["<form></form>", "mcp.json", "page.html"],
  ["<template></template>", "Cart.vue", "Cart.vue"],
  ["const count = 1;", "index.html", "tools.js"],
  ["const count = 1;", "app.ts", "app.ts"],
])("%j in a draft opened from %s is saved as %s", (text, openedName, expectedName) => {
  expect(chooseDownloadName(text, openedName)).toBe(expectedName);
});
