const LINK = /<([^<>]*)>((?:"(?:[^"\\]|\\.)*"|[^,"<])*)/g;
const PARAMETER = /;\s*([^\s;=]+)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*)))?/g;
const WELL_FORMED_LINK = /<[^<>]*>(?:\s*;\s*[\w*-]+(?:\s*=\s*(?:"(?:[^"\\]|\\.)*"|[^\s;,"']+))?)*[\s;]*(?:,|$)/g;

/** `rel` is a space-separated, case-insensitive list of relation types, from a header or a tag. */
export function isManifestRelation(rel = ""): boolean {
  return rel.toLowerCase().split(/\s+/).includes("mcp-manifest");
}

/**
 * Returns the unresolved targets in a `Link` header (RFC 8288) whose relation is `mcp-manifest`. Skips a link whose
 * `anchor` is not `context`, the URL of the response, since it describes another resource.
 */
export function parseManifestLinks(header: string, context?: URL): string[] {
  const isContextAnchor = (anchor: string) =>
    !anchor || (context && URL.canParse(anchor, context.href) && new URL(anchor, context).href === context.href);
  return [...header.matchAll(LINK)].flatMap(([, target = "", parameters = ""]) => {
    const matches = [...parameters.matchAll(PARAMETER)];
    const getParameter = (expectedName: string) => {
      const [, , quoted, bare] = matches.find(([, name]) => name?.toLowerCase() === expectedName) ?? [];
      return quoted ?? bare ?? "";
    };
    return isManifestRelation(getParameter("rel")) && isContextAnchor(getParameter("anchor")) ? [target.trim()] : [];
  });
}

/** Whether a malformed part of `header` contains the `mcp-manifest` relation. */
export const hasMalformedManifestLink = (header: string): boolean =>
  /rel\W+mcp-manifest(?![\w.-])/i.test(header.replace(WELL_FORMED_LINK, ""));
