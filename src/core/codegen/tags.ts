export const MANIFEST_PATH = "/.well-known/mcp.json";
export const LINK_TAG = `<link rel="mcp-manifest" href="${MANIFEST_PATH}">`;
export const LINK_VALUE = `<${MANIFEST_PATH}>; rel="mcp-manifest"`;
export const SCRIPT_TAG = '<script type="module" src="/tools.js"></script>';
