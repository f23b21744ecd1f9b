import { lintSource, lintSources } from "../../../src/core/linter/lint-source.ts";

/** Returns the source of a valid tool definition. `extraFields` adds or overrides fields. */
export const createToolSource = (name = "opening_hours", extraFields = "") =>
  `{ name: "${name}", description: "Says when the shop is open.", execute: () => ({}), ${extraFields} }`;

export const TOOL_SOURCE = createToolSource();

export const createFormSource = (content = "", attributes = "") =>
  `<form toolname="find_books" tooldescription="Find books by title or author." ${attributes}>${content}<button>Go</button></form>`;

export const getRuleIds = (text, name) => [...new Set(lintSource(text, name).findings.map(({ rule }) => rule))].sort();

export const getToolNames = (text, name) => lintSource(text, name).tools.map((tool) => tool.name);

/** Lints `files`, a map from name to text, and returns each finding as "FILE RULE". */
export const listFileFindings = (files) =>
  lintSources(Object.entries(files).map(([name, text]) => ({ name, text }))).flatMap(({ source, findings }) =>
    findings.map(({ rule }) => `${source} ${rule}`),
  );
