import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { applyPagePolicy } from "../../../src/node/publish/page-policy.ts";
import { createPageHtml } from "./sample-site.ts";

const getSha256 = (text) => createHash("sha256").update(text).digest("base64");

test("hashes the parsed text of each inline script and style that a browser would use", () => {
  const body = `
    <script>one()\r\n</script><script type="module">"é &amp; <b>"</script><script type="speculationrules">{}</script>
    <script src="a.js"></script><script type="application/json">[]</script><!-- <script>never()</script> -->
    <noscript><style>a{}</style></noscript><template><style>b{}</style></template><svg><style>c&gt;d{}</style></svg>`;
  const html = applyPagePolicy(createPageHtml(body), "a.html");
  const getAllowedHashes = (directive) => html.match(`${directive} ([^;]*)`)[1].match(/(?<='sha256-)[^']+/g);
  expect(getAllowedHashes("script-src")).toEqual(["one()\n", '"é &amp; <b>"', "{}"].map(getSha256).sort());
  expect(getAllowedHashes("style-src")).toEqual(["a{}", "b{}", "c>d{}"].map(getSha256).sort());
});

test("inserts a strict policy directly after the charset and changes nothing else", () => {
  const original = createPageHtml("<script>run()</script>");
  const html = applyPagePolicy(original, "a.html");
  const [meta, policy] = html.match(
    /(?<=<meta charset="utf-8">)<meta http-equiv="Content-Security-Policy" content="(.*?)">/,
  );
  expect(policy).toContain(`script-src 'self' 'wasm-unsafe-eval' 'sha256-${getSha256("run()")}';`);
  expect(policy).not.toMatch(/'unsafe-|frame-ancestors/);
  expect(html.replace(meta, "")).toBe(original);
});

test("does not modify a page that has its own policy", () => {
  const html = `<meta http-equiv="content-security-policy" content="default-src 'none'"><script>run()</script>`;
  expect(applyPagePolicy(html, "a.html")).toBe(html);
});

test("throws with the file name if a page has no charset", () => {
  expect(() => applyPagePolicy("<p>Text", "bare.html")).toThrow(/bare\.html needs <meta charset/);
});
