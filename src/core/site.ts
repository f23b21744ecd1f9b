import site from "../../content/site.json" with { type: "json" };
import { UTILITY_PATHS } from "./utility-paths.ts";
import { DRAFT_DATE, FORMER_DRAFT_DATE } from "./webmcp/draft.ts";

export const SITE_NAME = site.name;

export const UTILITIES = {
  validator: {
    title: "Validator",
    path: UTILITY_PATHS.validator,
    summary: "Paste a manifest, a page or a script. See what is wrong and how to fix it.",
  },
  builder: {
    title: "Builder",
    path: UTILITY_PATHS.builder,
    summary: "Describe your tools, or start from OpenAPI. Get the manifest, page code and a server.",
  },
  playground: {
    title: "Playground",
    path: UTILITY_PATHS.playground,
    summary: "Run a page or a script, and call its tools as an agent would.",
  },
} as const;

export const SOURCE_LABELS = {
  convention: {
    label: "Convention",
    meaning: "A rule of the manifest convention, which is not part of WebMCP or MCP.",
  },
  draft: {
    label: "Community Group draft",
    meaning: "In the current WebMCP draft, which defines window.toolManager and is not a W3C Standard.",
    defaultNote: DRAFT_DATE,
  },
  "former-draft": {
    label: "Former draft",
    meaning: "In an earlier WebMCP draft, which defined document.modelContext. Chrome still implements this API.",
    defaultNote: FORMER_DRAFT_DATE,
  },
  chromium: { label: "Chromium only", meaning: "Observed in Chromium. The draft may differ or may not cover it." },
  firefox: { label: "Firefox prototype", meaning: "Observed in Firefox, with its WebMCP preferences enabled." },
  guidance: { label: "Guidance", meaning: "Our recommendation. No specification requires it." },
  reported: { label: "Reported", meaning: "Stated by the named source. We have not tested it." },
} as const;

/** Returns the path of a page's Markdown version: `/manifest.md` for `/manifest/`. */
export const getMarkdownPath = (pagePath: string): string =>
  pagePath === "/" ? "/index.md" : `${pagePath.slice(0, -1)}.md`;
