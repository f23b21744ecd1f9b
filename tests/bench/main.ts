// Usage: npm run bench [-- NAME...]. Each benchmark prints Markdown tables. See docs/performance.md.
const BENCHMARKS = [
  "side-by-side",
  "links",
  "pages",
  "search",
  "growth",
  "validator",
  "builder",
  "playground",
  "command",
  "generate",
  "inspect",
  "migrate",
  "bridge",
  "server",
];

const requestedNames = process.argv.slice(2);
const unknownName = requestedNames.find((name) => !BENCHMARKS.includes(name));
if (unknownName) {
  console.error(`Unknown benchmark "${unknownName}". Expected one of: ${BENCHMARKS.join(", ")}.`);
  process.exit(2);
}
for (const name of requestedNames.length ? requestedNames : BENCHMARKS) await (await import(`./${name}.ts`)).run();
