// Runs at build time.
import { createHash } from "node:crypto";
import { build } from "esbuild";
import { CAPTURED_GLOBALS } from "./protocol.ts";

/** Allows any script, since the frame has an opaque origin, and blocks all network requests. */
const FRAME_CSP = [
  "default-src data: blob:",
  "script-src 'unsafe-inline' 'unsafe-eval' data: blob:",
  "style-src 'unsafe-inline' data: blob:",
  "frame-src 'none'",
  "object-src 'none'",
  "form-action 'none'",
].join("; ");

/**
 * Renders the sandboxed frame's page. Its CSP is a meta element, so that it needs no response header. Each run reloads
 * the page, so the file name includes `version`, a content hash, and can be cached as immutable.
 */
export async function renderFramePage(): Promise<{ html: string; version: string }> {
  const { outputFiles } = await build({
    entryPoints: ["src/features/playground/sandbox/frame.ts"],
    bundle: true,
    minify: true,
    keepNames: true,
    write: false,
  });
  const html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${FRAME_CSP}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<title>Playground sandbox</title>
<script>{const{${CAPTURED_GLOBALS}}=globalThis;${outputFiles[0]?.text}}</script>
</head>
<body></body>
</html>
`;
  return { html, version: createHash("sha256").update(html).digest("hex").slice(0, 10) };
}
