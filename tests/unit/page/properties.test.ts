import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fixSource, lintSource } from "../../../src/core/linter/lint-source.ts";
import { createLineIndex } from "../../../src/core/text/lines.ts";
import { INVALID_SCRIPTS, VALID_SCRIPTS } from "./scripts.ts";
import { createFormSource, getRuleIds, TOOL_SOURCE } from "./support.ts";

const settings = { seed: 20270104, numRuns: 400 };
const scripts = [...Object.values(VALID_SCRIPTS), ...Object.values(INVALID_SCRIPTS).map(([text]) => text)];
const script = fc.constantFrom(...scripts);
const sourceText = fc.oneof(
  script,
  fc
    .tuple(script, script)
    .map(
      ([a, b]) =>
        `<script>${a}</script>${createFormSource('<input tool-param-description="a">')}<script type=module>${b}</script>`,
    ),
  script.map((text) => `${text}\nconst A = () => ${createFormSource("<input name={a} {...b} />{c}")};`),
);
const fragment = fc.oneof(
  fc.constantFrom(
    ..."{}()[]<>\"'`;,.=\r\n\0\uFEFF\uD83D",
    "{{",
    "<%",
    "={",
    "</script>",
    "__proto__",
    "constructor",
    "...",
    "?.",
    "this",
  ),
  fc.string({ unit: "binary", maxLength: 3 }),
);
/** Valid source with up to three ranges replaced, as during editing, or with one word replaced by another. */
const mutatedText = fc.oneof(
  fc
    .tuple(sourceText, fc.array(fc.tuple(fc.nat(), fc.nat(12), fragment), { maxLength: 3 }))
    .map(([text, edits]) =>
      edits.reduce(
        (current, [offset, length, replacement]) =>
          current.slice(0, offset % current.length) + replacement + current.slice((offset % current.length) + length),
        text,
      ),
    ),
  fc.tuple(sourceText, fc.nat(), fc.nat()).map(([text, from, to]) => {
    const words = [...text.match(/\w+/g), "__proto__", "constructor", "this"];
    return text.replace(new RegExp(`\\b${words[from % words.length]}\\b`, "g"), words[to % words.length]);
  }),
);
const name = fc.constantFrom("", "", "", "a.html", "a.js", "a.tsx", "a.svelte");

test("lintSource never throws, and every location is inside the text", () => {
  const property = fc.property(
    fc.oneof({ arbitrary: mutatedText, weight: 9 }, fc.string({ unit: "binary" })),
    name,
    (text, file) => {
      const { findings, unanalyzed, tools } = lintSource(text, file);
      const findLine = createLineIndex(text);
      for (const location of [...findings, ...findings.flatMap(({ repeats }) => repeats), ...unanalyzed, ...tools]) {
        expect(location.offset).toBeGreaterThanOrEqual(0);
        expect(location.offset + location.length).toBeLessThanOrEqual(text.length);
        expect(location).toMatchObject(findLine(location.offset));
      }
      for (const { message } of findings) expect(message).not.toMatch(/\p{C}/u);
    },
  );
  fc.assert(property, { ...settings, numRuns: 1500 });
});

test("fixSource introduces no syntax error, and leaves no fixable finding", () => {
  const property = fc.property(mutatedText, (text) => {
    const fixedText = fixSource(text).text;
    if (!getRuleIds(text).includes("script-syntax")) expect(getRuleIds(fixedText)).not.toContain("script-syntax");
    expect(lintSource(fixedText).findings.filter(({ fixable }) => fixable)).toEqual([]);
  });
  fc.assert(property, settings);
});

test("code in a comment or a string changes nothing", () => {
  const property = fc.property(script, script, (text, quoted) => {
    expect(getRuleIds(`/* ${quoted} */ void ${JSON.stringify(quoted)};\n${text}`, "a.js")).toEqual(
      getRuleIds(text, "a.js"),
    );
  });
  fc.assert(property, { ...settings, numRuns: 100 });
});

const createRegistration = (tool) => `document.modelContext?.registerTool(${tool});`;
const generateLines = (count, createLine) => Array.from({ length: count }, (_, index) => createLine(index)).join("\n");

test.each([
  ["nested brackets", createRegistration(`${"[".repeat(50_000)}${"]".repeat(50_000)}`)],
  ["nested elements", "<div>".repeat(50_000) + createFormSource()],
  ["a long sum", createRegistration(`{ ...${TOOL_SOURCE}, description: "a"${' + "a"'.repeat(50_000)} }`)],
  [
    "a tool that references itself",
    `const t = { ...${TOOL_SOURCE}, inputSchema: { a: t, b: t } }; ${createRegistration("t")}`,
  ],
  [
    "values that double",
    `const a0 = ["a"];${generateLines(60, (n) => `const a${n + 1} = [...a${n}, ...a${n}];`)} for (const t of a60) ${createRegistration("t")}`,
  ],
  [
    "calls that double",
    `const f0 = (t) => { ${createRegistration("t")} };${generateLines(60, (n) => `const f${n + 1} = (t) => { f${n}(t); f${n}(t); };`)} f60(x);`,
  ],
])("stops at a limit for %s, and reports the code as not analyzed", (_, text) => {
  expect(lintSource(text).unanalyzed).not.toEqual([]);
});
