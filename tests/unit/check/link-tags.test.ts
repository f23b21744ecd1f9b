import { expect, test } from "vitest";
import { findLinkTags } from "../../../src/core/discovery/link-tags.ts";

const page = new URL("https://shop.example/a/b");
const TAG = '<link rel="mcp-manifest" href="/m.json">';

test.each([
  [`<!doctype html><head>${TAG}</head><body>`, ["/m.json"]],
  [`<title>No head tag</title>${TAG}<p>`, ["/m.json"]],
  ["<LINK HREF=' /m.json?a&amp;b ' REL='alternate MCP-MANIFEST'/>", ["/m.json?a&b"]],
  ["<link rel=mcp-manifest>", [""]],
  [`<!-- ${TAG} -->`, []],
  [`<script>document.write('${TAG}')</script>`, []],
  [`<template>${TAG}</template>`, []],
  [`${"<div>".repeat(200_000)}${TAG}`, []],
])("finds the same link tags as a browser (case %#)", (html, hrefs) => {
  expect(findLinkTags(html, page).hrefs).toEqual(hrefs);
});

test("detects a tag after an element that implicitly closes the head", () => {
  expect(findLinkTags(`<head><div></div>${TAG}</head>`, page)).toMatchObject({ hrefs: [], isOutsideHead: true });
});

test("uses the first base element, even after the link tag", () => {
  expect(findLinkTags(`${TAG}<base href="../c/"><base href="/d/">`, page).base.href).toBe("https://shop.example/c/");
});
