/** The base64 SHA-256 hashes of inline scripts and styles. */
export interface InlineHashes {
  scripts: string[];
  styles: string[];
}

/** Browsers ignore this directive in a `meta` element, so it is sent only as a header. */
export const FRAMING_POLICY = "frame-ancestors 'self'";

const toHashSources = (hashes: string[]) => [...new Set(hashes)].sort().map((hash) => `'sha256-${hash}'`);

export function createPagePolicy({ scripts, styles }: InlineHashes): string {
  return [
    ["default-src 'self'"],
    // Pagefind compiles WebAssembly. This keyword does not allow eval().
    ["script-src 'self' 'wasm-unsafe-eval'", ...toHashSources(scripts)],
    ["style-src 'self'", ...toHashSources(styles)],
    ["img-src 'self' data:"],
    ["worker-src 'self'"],
    // The playground narrows this to its frame's file.
    ["frame-src 'self'"],
    ["object-src 'none'"],
    ["base-uri 'none'"],
    ["form-action 'self'"],
  ]
    .map((directive) => directive.join(" "))
    .join("; ");
}
