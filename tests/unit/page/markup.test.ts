import { expect, test } from "vitest";
import { detectSourceKind, isSourceFile } from "../../../src/core/analysis/source-kind.ts";
import { fixSource, lintSource } from "../../../src/core/linter/lint-source.ts";
import { createFormSource, getRuleIds, TOOL_SOURCE } from "./support.ts";

const LEGACY_CALL = `navigator.modelContext?.registerTool(${TOOL_SOURCE});`;
const CURRENT_CALL = `document.modelContext?.registerTool(${TOOL_SOURCE});`;
const createJsxForm = (content, attributes) =>
  `export const Find = ({ children, ...props }) => ${createFormSource(content, attributes)};`;

test.each([
  [
    "labels of each kind",
    createFormSource(
      '<label>A <input name="a"></label><label for="b"><b>B</b></label><input id="b" name="b"><input name="c" aria-description="C">',
    ),
  ],
  [
    "controls that are not parameters",
    createFormSource(
      '<input type="hidden"><input type="file"><input disabled><input readonly><fieldset disabled><input></fieldset>',
    ),
  ],
  [
    "a described group",
    createFormSource(
      '<fieldset toolparamdescription="Size"><input type="radio" name="s"><input type="radio" name="s"></fieldset>',
    ),
  ],
  [
    "a spam trap whose description tells agents to skip it",
    createFormSource('<input name="_gotcha" toolparamdescription="Leave this empty.">'),
  ],
  [
    "a search tool whose name starts with a noun that is also a verb",
    createFormSource("", "toolautosubmit").replace("find_books", "book_search"),
  ],
  [
    "a hidden step of a multi-step form",
    createFormSource('<div hidden><label>Company <input name="company"></label></div>'),
  ],
  [
    "a button outside the form",
    `${createFormSource("", 'id="f"').replace("<button>Go</button>", "")}<button form="f">Go</button>`,
  ],
  [
    "a button that script enables",
    `${createFormSource().replace("<button", "<button disabled")}<script>oninput = () => { go.disabled = false; };</script>`,
  ],
  ["a form that is not a tool", '<form tooltip="Hi" data-tool-name="x"><input type="password"></form>'],
  [
    "code that is displayed as text",
    `<pre>${LEGACY_CALL} &lt;form tool-name="a"&gt;</pre><!-- <form toolname="a b"> --><script type="text/plain">${LEGACY_CALL}</script>`,
  ],
  ["a script after one that fails", `<script>}</script><script>${CURRENT_CALL}</script>`],
  [
    "a server-side template",
    `<script>const user = {{ user|tojson }}; {% if user %}${CURRENT_CALL.replace("opening_hours", "{{ name }}")}{% endif %}</script>${createFormSource("{{ form.as_p }}").replace("find_books", "<?= $name ?>")}`,
  ],
  ["forms in exclusive template branches", `{% if a %}${createFormSource()}{% else %}${createFormSource()}{% endif %}`],
  [
    "Angular's bindings",
    '<form [attr.toolname]="name" [attr.tooldescription]="about"><label>A <input [name]="field"></label><app-submit></app-submit></form>',
  ],
])("reports nothing for %s", (_, text) => {
  expect(getRuleIds(text, "a.html")).toEqual([]);
});

test.each([
  ["two forms of one name", createFormSource() + createFormSource(), "tool-name-duplicate"],
  [
    "a form and a script of one name",
    `${createFormSource().replace("find_books", "opening_hours")}<script type="module">${CURRENT_CALL}</script>`,
    "tool-name-duplicate",
  ],
  [
    "two scripts of one name",
    `<script>${CURRENT_CALL}</script><script>if (document.modelContext) ${CURRENT_CALL}</script>`,
    "tool-name-duplicate",
  ],
  ["an invalid name", createFormSource().replace("find_books", "find books"), "tool-name-invalid"],
  ["attributes on a div", createFormSource().replaceAll("form", "div"), "form-attribute-misspelt"],
  ["a disabled button", createFormSource().replace("<button", "<button disabled"), "form-cannot-submit"],
  [
    "a card field",
    createFormSource('<label>Card <input name="n" autocomplete="cc-number"></label>', "toolautosubmit"),
    "autosubmit-consequential",
  ],
  ["two fields of one name", createFormSource('<label>A <input name="a"></label>'.repeat(2)), "control-unnamed"],
  [
    "a select whose label is only its options",
    createFormSource('<label><select name="s"><option>A</select></label>'),
    "control-undescribed",
  ],
  [
    "a group with only a legend",
    createFormSource(
      '<fieldset><legend>Size</legend><label>S <input type="radio" name="s"></label><label>M <input type="radio" name="s"></label></fieldset>',
    ),
    "control-undescribed",
  ],
  [
    "a spam trap that a class hides",
    `<style>.away { position: absolute; left: -9999px }</style>${createFormSource('<p class="away"><label>Fax <input name="fax"></label></p>')}`,
    "spam-trap-exposed",
  ],
  [
    "a long description of a field",
    createFormSource(`<input name="a" toolparamdescription="${"long ".repeat(31)}">`),
    "length-over-budget",
  ],
  ["an import in a classic script", `<script>import "./a.js"; ${CURRENT_CALL}</script>`, "script-syntax"],
  [
    "a guard in one script on a name from another",
    `<script>const mc = navigator.modelContext;</script><script>mc?.registerTool(${TOOL_SOURCE})</script>`,
    "old-entry-point",
  ],
])("reports %s", (_, text, rule) => {
  expect(getRuleIds(text, "a.html")).toEqual([rule]);
});

const COMPONENTS = {
  "a.vue": (script, content) =>
    `<script setup lang="ts">\nconst a: number = 1;\nonMounted(() => { ${script} });\n</script>\n<template>${createFormSource(`<textarea name="t" :toolparamdescription="a > 1 ? 'x' : 'y'" />${content}`, '@submit.prevent="go"')}</template>`,
  "a.svelte": (script, content) =>
    `<script>\nimport { onMount } from "svelte";\nonMount(() => { ${script} });\n</script>\n${createFormSource(`<label>A <input {name} oninput={(e) => { a = e.x > 1 }} /></label><Input />${content}`, "onsubmit={() => go({ a })}")}`,
  "a.astro": (script, content) =>
    `---\nconst { title } = Astro.props as Props<string>;\n---\n<Layout>${createFormSource(`<label>{title} <input name="q" /></label>${content}`)}</Layout>\n<script is:inline src="/a.js" />\n<script>const a: number = 1; ${script}</script>`,
  "a.tsx": (script, content) =>
    `useEffect(() => { ${script} });\n${createJsxForm(`<Label htmlFor="q">A</Label><input id="q" name="q" /><input {...register("r")} />{on && <label>B <input name="b" /></label>}${content}`, "toolautosubmit={false}")}`,
};

test.each(Object.entries(COMPONENTS))(
  "analyzes the scripts and forms of %s, with or without a file name",
  (name, createComponent) => {
    for (const fileName of [name, ""]) {
      expect(getRuleIds(createComponent(CURRENT_CALL, ""), fileName)).toEqual([]);
      const broken = createComponent(LEGACY_CALL, '<input name="p" type="password" />');
      const reportedTexts = lintSource(broken, fileName).findings.map(({ offset, length }) =>
        broken.slice(offset, offset + length),
      );
      expect(reportedTexts).toEqual(["navigator.modelContext", '<input name="p" type="password" />']);
    }
  },
);

test("a component may be a form's button, and is reported as not analyzed", () => {
  const report = lintSource(createJsxForm().replace("<button>Go</button>", "<Button>Go</Button>"), "a.jsx");
  expect(report).toMatchObject({ findings: [], unanalyzed: [{ message: expect.stringContaining("components") }] });
});

test("JSX attributes are read through constants, spreads and camel case", () => {
  const text =
    'const tool = { toolname: "a b" }; <><form {...tool} toolDescription="Find books by title or author."><button /></form><Call toolName="a b" toolDescription="x" /></>';
  expect(lintSource(text, "a.jsx").findings).toMatchObject([{ rule: "tool-name-invalid", count: 1 }]);
});

test("an external script of a single page is reported as not analyzed", () => {
  const { unanalyzed } = lintSource(
    '<!-- <script src="old.js"></script> -->\n<script type=module src="/tools.js"></script>',
  );
  expect(unanalyzed).toMatchObject([{ line: 2, message: expect.stringContaining("`/tools.js` was not read") }]);
});

test("an export in a pasted Vue file is not a syntax error", () => {
  expect(getRuleIds(`<script>\nexport default { mounted() { ${CURRENT_CALL} } };\n</script>`)).toEqual([]);
});

test("a bound false in Vue is reported, because it renders as a string", () => {
  expect(getRuleIds(`<template>${createFormSource("", ':toolautosubmit="false"')}</template>`, "a.vue")).toEqual([
    "autosubmit-false",
  ]);
});

test("fixes separators in attribute names, and leaves ambiguous attributes unchanged", () => {
  const fixText = (text) => fixSource(text).text;
  expect(fixText('<form :tool-name="n" TOOL_DESCRIPTION="d" tool-autosubmit>')).toBe(
    '<form :toolname="n" tooldescription="d" toolautosubmit>',
  );
  for (const ambiguousForm of [
    createFormSource().replace("toolname", "toolnmae"),
    createFormSource("", 'tool-autosubmit="false"'),
  ])
    expect(fixText(ambiguousForm)).toBe(ambiguousForm);
});

test.each([
  ["web-page", ["\uFEFF <!doctype html>", "<form>", "---\nconst a = 1;\n---\n<p>", "{% block a %}<form toolname=a>"]],
  [
    "script",
    [
      "// a\nconst a = 1;",
      '"use client";',
      "await a();",
      "(() => {})();",
      `\x60\x60\x60js\n${CURRENT_CALL}`,
      "{ navigator.modelContext }",
    ],
  ],
  [
    undefined,
    [
      "",
      '{ "a": "document.modelContext" }',
      '// a\n{ "a": "<form >" }',
      "[]",
      "HTTP/1.1 200 OK\n\n<script >",
      "Not found",
      "{ name: 1 }",
    ],
  ],
])("detectSourceKind returns %s", (kind, texts) => {
  expect(texts.map(detectSourceKind)).toEqual(texts.map(() => kind));
});

test("isSourceFile excludes tests and type declarations", () => {
  expect(["a.tsx", "a.HTML", "a.d.ts", "a.test.js", "a.css"].filter(isSourceFile)).toEqual(["a.tsx", "a.HTML"]);
});
