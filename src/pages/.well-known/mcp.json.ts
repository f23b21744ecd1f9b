import { version } from "../../../package.json";
import { lintManifest } from "../../core/linter/lint-manifest.ts";
import { SITE_NAME } from "../../core/site.ts";
import { toSitePath } from "../../ui/site-path.ts";

const createStaticTool = (name: string, path: string, description: string) => ({
  name,
  description,
  endpoint: toSitePath(path),
  method: "GET",
  inputSchema: { type: "object", properties: {}, additionalProperties: false },
});

const manifest = {
  name: SITE_NAME,
  description: "A reference for making a website usable by AI agents: the manifest convention and the in-page API.",
  version,
  auth: { type: "none" },
  tools: [
    createStaticTool(
      "list_pages",
      "/pages.json",
      "List the reference's pages. Use it to choose what to read. Returns each page's title, summary and Markdown URL.",
    ),
    createStaticTool(
      "read_reference",
      "/llms-full.txt",
      "Read the whole reference. Use it before writing a manifest or in-page tools. Returns Markdown text.",
    ),
    createStaticTool(
      "get_manifest_schema",
      "/schema/mcp.json",
      "Get the manifest's schema. Use it when writing or checking an mcp.json file. Returns a JSON Schema.",
    ),
  ],
};

export function GET(): Response {
  const text = `${JSON.stringify(manifest, null, 2)}\n`;
  const [finding] = lintManifest(text).findings;
  if (finding) throw new Error(`The site's own manifest violates ${finding.rule}: ${finding.message}`);
  return new Response(text, { headers: { "Content-Type": "application/json" } });
}
