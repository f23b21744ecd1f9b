import nearDialect from "./near-dialect.json?raw";

const sampleFiles = import.meta.glob<string>(
  ["/content/examples/**/mcp.json", "/content/rules/*/failing.{json,http,js,html}"],
  {
    eager: true,
    query: "?raw",
    import: "default",
  },
);

/** Returns the sample text for a query: `example=store/mcp.json`, `rule=no-tools` or `sample=near-dialect`. */
export function findSample(query: URLSearchParams): string | undefined {
  if (query.get("sample") === "near-dialect") return nearDialect;
  const failingExamplePath = Object.keys(sampleFiles).find((path) =>
    path.startsWith(`/content/rules/${query.get("rule")}/`),
  );
  return sampleFiles[failingExamplePath ?? `/content/examples/${query.get("example")}`];
}
