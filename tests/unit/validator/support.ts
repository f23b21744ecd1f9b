import { readFileSync } from "node:fs";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";

export const STORE = readFileSync("content/examples/store/mcp.json", "utf8");
export const SEEDED = { seed: 20270102, numRuns: 500 };

export const formatJson = (value) => JSON.stringify(value, null, 2);
export const createStoreManifest = (fields = {}) => formatJson({ ...JSON.parse(STORE), ...fields });
export const withTool = (fields, siteFields = {}) =>
  createStoreManifest({ tools: [{ ...JSON.parse(STORE).tools[1], ...fields }], ...siteFields });
export const withSchema = (keywords) => withTool({ inputSchema: { type: "object", ...keywords } });
export const withParameter = (keywords) =>
  withSchema({ properties: { p: { description: "A value", ...keywords } }, required: [] });

export const getRuleIds = (text) => lintManifest(text).findings.map((finding) => finding.rule);
export const getRangeText = (text, { offset, length }) => text.slice(offset, offset + length);
