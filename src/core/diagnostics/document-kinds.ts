const FORMATS = "/reference/formats/";

export interface DocumentKindInfo {
  /** Completes "This is ...". */
  label: string;
  /** Where the kind is explained, as a path from the site's root. */
  see?: string;
}

const kinds = {
  manifest: { label: "a manifest in this convention" },
  "near-dialect": { label: "a near dialect of this convention", see: `${FORMATS}#near-dialects` },
  "mcp-server-card": { label: "an MCP server card or descriptor", see: `${FORMATS}#mcp-server-card` },
  "client-configuration": { label: "an MCP client configuration", see: `${FORMATS}#client-configuration` },
  "in-page-tool-list": { label: "a list of in-page tools", see: `${FORMATS}#in-page-tool-list` },
  openapi: { label: "an OpenAPI document", see: `${FORMATS}#openapi` },
  other: { label: "JSON in another format", see: `${FORMATS}#other-formats` },
  html: { label: "an HTML page", see: "/reference/hosting/" },
  "web-page": { label: "the markup of a page", see: "/in-page-api/" },
  script: { label: "a script for a page", see: "/in-page-api/" },
  "live-page": { label: "a live page" },
  "source-files": { label: "source files" },
  "not-json": { label: "not JSON" },
  unread: { label: "a file that could not be read" },
} satisfies Record<string, DocumentKindInfo>;

export type DocumentKind = keyof typeof kinds;

export const DOCUMENT_KINDS: Record<DocumentKind, DocumentKindInfo> = kinds;
