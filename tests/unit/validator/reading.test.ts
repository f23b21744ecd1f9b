import { brotliCompressSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { decodeManifest, lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { MAX_BYTES } from "../../../src/core/manifest/limits.ts";
import { MANIFEST_RULES } from "../../../src/core/rules/manifest/index.ts";
import { createStoreManifest, getRangeText, getRuleIds, STORE } from "./support.ts";

const getSyntaxFindings = (text) =>
  lintManifest(text).findings.filter(({ rule }) => MANIFEST_RULES.find(({ id }) => id === rule).topic === "File");

test.each([
  [" \n\t", "empty-file", ""],
  ["\uFEFF", "empty-file", ""],
  ['{"a": [1, 2, ]}', "json-trailing-comma", ","],
  ['{"a": 1, // why\n}', "json-trailing-comma json-comment", ","],
  ['/* a */ {"url": "https://a.example//b"}', "json-comment", "/* a */"],
  ["{“a”: 1}", "json-curly-quotes", "“a”"],
  ['{"a": "b”,\n"c": 1}', "json-curly-quotes", '"b”,'],
  ["Here it is:\n```json\n{}\n```\nEnjoy!", "markdown-fence", "Here it is:\n```json\n"],
  ['{"a": [1, 2', "json-truncated", "2"],
  ['{"a": "an “open” te', "json-truncated", "e"],
  ["<!-- x -->\n<html></html>", "html-page", "<"],
  ["{}{}", "json-syntax", "{"],
  ["[,]", "json-syntax", ","],
])("%j is %s", (text, rules, rangeText) => {
  const findings = getSyntaxFindings(text);
  expect(findings.map(({ rule }) => rule).join(" ")).toBe(rules);
  expect(getRangeText(text, findings[0])).toBe(rangeText);
});

test.each([
  ["{'a': 1}", /double quotes/],
  ["{a: 1}", /double quotes/],
  ['{"a": 1 "b": 2}', /comma is missing/],
  ['{"a": True}', /only literals/],
  ['{\u00A0"a": 1}', /U\+00A0/],
  ['{"a": "\\d"}', /backslash/],
  ['{"a": "one\ntwo"}', /not closed on its line/],
  ['{"version": 1.0.0}', /version/],
  ['{"a": [1}', /array is still open/],
  ["Not Found", /starts with `{`/],
])("the message for %j names the cause", (text, cause) => {
  expect(getSyntaxFindings(text).map((finding) => finding.message)).toEqual([expect.stringMatching(cause)]);
});

test("all recoverable syntax errors are reported in one run with the other findings, each at its location", () => {
  const text = `// The shop\n${STORE}`
    .replace('"name"', "name")
    .replace('"1.2.0"', "'1.2'")
    .replace('"Full Test",', '"Full Test"')
    .replace('"apiKey"', "“apiKey”")
    .replace("false", "False,")
    .replace('"/api/mcp/check_stock"', '/* moved */ "check_stock"');
  const { kind, findings } = lintManifest(text);
  expect(kind).toBe("manifest");
  const locations = findings.flatMap((finding) =>
    [finding, ...finding.repeats].map((location) => `${finding.rule} ${getRangeText(text, location)}`),
  );
  expect(locations).toEqual([
    "json-comment // The shop",
    "json-comment /* moved */",
    "json-syntax name",
    "json-syntax '1.2'",
    "version-not-semver '1.2'",
    "json-syntax ",
    "json-curly-quotes “apiKey”",
    "json-syntax False",
    "json-trailing-comma ,",
    'endpoint-invalid "check_stock"',
  ]);
});

test.each([
  ["a command before it", `$ cat mcp.json\n${STORE}`],
  ["a prompt after it", `${STORE}me@box:~$ `],
])("a manifest with %s is still checked", (_, text) => {
  expect(getRuleIds(text.replace("1.2.0", "1.2")).sort()).toEqual(["json-syntax", "version-not-semver"]);
});

test("a manifest cut off at any point is reported as truncated", () => {
  const whole = STORE.trimEnd();
  for (let end = 1; end < whole.length; end++)
    expect(getRuleIds(whole.slice(0, end)), `${end}`).toEqual(["json-truncated"]);
});

test("the last of duplicate keys counts, however it is escaped", () => {
  const text = STORE.replace('"author"', '"v\\u0065rsion": "2", "author"');
  const [error, warning] = lintManifest(text).findings;
  expect([error.rule, getRangeText(text, error)]).toEqual(["version-not-semver", '"2"']);
  expect([warning.rule, warning.pointer]).toEqual(["duplicate-key", "/version"]);
});

test("64 levels pass and 65 do not, closed or not", () => {
  const createNestedManifest = (depth) =>
    createStoreManifest({ x: JSON.parse("[".repeat(depth - 1) + "]".repeat(depth - 1)) });
  expect(getRuleIds(createNestedManifest(64))).toEqual([]);
  expect(getRuleIds(createNestedManifest(65))).toEqual(["nesting-too-deep"]);
  expect(getRuleIds("[".repeat(1e6))).toEqual(["nesting-too-deep"]);
  expect(getRuleIds(createStoreManifest({ x: "[".repeat(100) }))).toEqual([]);
});

test("the size limit counts bytes, for text and for files", () => {
  expect(getRuleIds(STORE.padEnd(MAX_BYTES))).toEqual([]);
  expect(getRuleIds(createStoreManifest({ x: "é".repeat(MAX_BYTES / 2) }))).toEqual(["file-too-large"]);
  expect(decodeManifest(new Uint8Array(MAX_BYTES + 1)).findings[0].rule).toBe("file-too-large");
  expect(decodeManifest(new Uint8Array(MAX_BYTES + 1), MAX_BYTES * 2)).toHaveLength(MAX_BYTES + 1);
  expect(decodeManifest(new Uint8Array(101), 100).findings[0].message).toContain("over 100 bytes");
});

test("a file of very many values or syntax errors is rejected", () => {
  expect(getRuleIds(`{"tools": [${"{},".repeat(1e6)}{}]}`)).toEqual(["file-too-large"]);
  expect(getRuleIds(`{${"//\n".repeat(3e5)}}`)).toEqual(["json-comment", "json-syntax"]);
});

test("a single value of megabytes overflows no pattern", () => {
  expect(getRuleIds(createStoreManifest({ version: `1.0.0-${"1.".repeat(4e6)}` }))).toEqual(["version-not-semver"]);
  expect(getRuleIds(createStoreManifest({ token: "eyJ-".repeat(2e6) }))).toEqual([]);
  expect(getRuleIds(`{"a": "${"\\n".repeat(4e6)}",}`)).toContain("json-trailing-comma");
});

test("UTF-8 is read, and other encodings are named as the cause", () => {
  const text = createStoreManifest({ name: "Café 店" });
  expect(decodeManifest(Buffer.from(`\uFEFF${text}`))).toBe(text);
  expect(decodeManifest(Buffer.from(text, "latin1")).findings[0].rule).toBe("not-utf8");
  expect(decodeManifest(Buffer.from(`\uFEFF${text}`, "utf16le")).findings[0].rule).toBe("not-utf8");
  expect(getRuleIds(decodeManifest(Buffer.from(STORE, "utf16le")))).toEqual(["not-utf8"]);
});

test("the core, with fixes and header rules, is at most 34 kB brotli", async () => {
  const entryPoints = ["src/core/linter/lint-response.ts"];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, format: "esm", write: false });
  expect(brotliCompressSync(outputFiles[0].contents).length).toBeLessThanOrEqual(34_000);
});
