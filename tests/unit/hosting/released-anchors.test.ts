import { readFileSync } from "node:fs";
import { fromHtml } from "hast-util-from-html";
import { selectAll } from "hast-util-select";
import { expect, test } from "vitest";
import anchorsByPath from "../../fixtures/released-anchors.json" with { type: "json" };

// Released URLs are public. To reword a heading, keep its id: `## New text {#released-id}`.
test.each(Object.entries(anchorsByPath))("%s exists and has its released anchors", (pagePath, anchors) => {
  const html = readFileSync(`dist${pagePath.replace(/\/$/, "/index.html")}`, "utf8");
  const ids = selectAll("[id]", fromHtml(html)).map((element) => element.properties.id);
  const missingAnchors = anchors.filter((anchor) => !ids.includes(anchor));
  expect(missingAnchors).toEqual([]);
});
