import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LOOP_GUARD_GLOBAL } from "../../../src/features/playground/sandbox/protocol.ts";
import { detectGoal, instrumentCode } from "../../../src/features/playground/source/instrument.ts";
import { preparePage } from "../../../src/features/playground/source/prepare.ts";

function runInstrumented(code) {
  const signedLines = new Set();
  const instrumentedCode = instrumentCode(code, "script", 1).code;
  expect(instrumentedCode.split("\n")).toHaveLength(code.split("\n").length);
  return {
    value: runInNewContext(instrumentedCode, { [LOOP_GUARD_GLOBAL]: (signedLine) => signedLines.add(signedLine) }),
    signedLines: [...signedLines],
  };
}

test.each([
  ["let n = 0;\nwhile (n < 3) n++\nn", [2]],
  ["let n = 0; do n++; while (n < 3); n", [1]],
  ["let n = 0; a: for (const i of [1, 2])\nfor (;;) { n += i; continue a; }; n", [1, 2]],
  ["let n = 0; if (n) for (const k in {}) n = 1; else n = 2; n", []],
  ["for (var n = 0; n < 3; n++); n", [1]],
  ["(function () { 'use strict'\nreturn this })()", [-1]],
  ["((a) =>\n(b) => ({ sum: a + b }))(1)(2).sum", [-1, -2]],
  ["class A { get a() {return 1} }\nclass B extends A { constructor() {super()} }; new B().a", [-2, -1]],
  ["[1].map((n) => n + 1) + `while (true) {}` // for (;;)", [-1]],
])("instrumentation preserves the result and line count of %j", (code, signedLines) => {
  expect(runInstrumented(code)).toEqual({ value: runInNewContext(code), signedLines });
});

test("a minified library works after instrumentation", () => {
  const library = readFileSync("node_modules/vue/dist/vue.global.prod.js", "utf8");
  const usageCode = "; const n = Vue.ref(2), twice = Vue.computed(() => n.value * 2); n.value = 21; twice.value";
  expect(runInstrumented(library + usageCode).value).toBe(42);
});

test.each([
  ["sloppy = 1; async function a() {\n  await b; }", "script"],
  ["await a();", "module"],
  ["await (async () => {})();", "module"],
  ["export const a = 1;", "module"],
  ["await a();\n}", "module"],
  ["with (a) {}\n}", "script"],
])("%j runs as a %s", (code, goal) => {
  expect(detectGoal(code)).toBe(goal);
});

test("a byte order mark, CRLF and uppercase tags do not change the reported URLs and lines", () => {
  const page =
    '<!DOCTYPE html>\n<script src="a.js"></script>\n<script type="module">\nimport "b";\nimport("c")</script>';
  const windowsPage = `\uFEFF${page.replaceAll("\n", "\r\n").replaceAll("script", "SCRIPT")}`;
  for (const text of [page, windowsPage]) {
    const { html, notices } = preparePage(text);
    expect(html).toMatch(/^<!DOCTYPE/);
    expect(notices.map(({ url, line }) => `${url}:${line}`)).toEqual(["a.js:2", "b:4", "c:5"]);
  }
});

test("resource hints that would connect to a host are removed", () => {
  expect(preparePage('<link rel=preconnect href="https://a.example">').html).toBe('<link  href="https://a.example">');
});

test("preparePage does not throw for any input", () => {
  const fragments = [
    "<script>",
    "</script>",
    "<b onclick='for(;;);'>",
    "<p>",
    "</b>",
    "<svg>",
    "while(1)",
    "{",
    "}",
    "=>",
    "await ",
    "\ud800",
    "\n",
  ];
  const texts = fc.array(fc.oneof(fc.constantFrom(...fragments), fc.string())).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, (text) => preparePage(text).html.length >= text.length),
    { seed: 1, numRuns: 300 },
  );
});
