// The page script is inlined to save a request. It is bundled with esbuild, because Vite does not inline a script that
// has a dynamic import, and adds a preload helper half the size of the script.
import { hash } from "node:crypto";
import path from "node:path";
import { build, type Plugin } from "esbuild";

export interface PageScript {
  inline: string;
  /** The code of each dynamic import, by file name. Each is self-contained, so it loads in one round trip. */
  lazyChunks: Map<string, string>;
}

async function bundleWithChunks(base: string): Promise<PageScript> {
  const lazyChunks = new Map<string, string>();

  const chunkPerImportPlugin: Plugin = {
    name: "chunk-per-import",
    setup({ onResolve }) {
      onResolve({ filter: /^\./ }, async (request) => {
        if (request.kind !== "dynamic-import") return undefined;
        const code = await bundleEntry(path.resolve(request.resolveDir, request.path));
        const name = `${path.parse(request.path).name}.${hash("sha256", code).slice(0, 8)}`;
        lazyChunks.set(name, code);
        return { path: `${base}scripts/${name}.js`, external: true };
      });
    },
  };

  async function bundleEntry(entry: string): Promise<string> {
    const { outputFiles } = await build({
      entryPoints: [entry],
      bundle: true,
      minify: true,
      write: false,
      format: "esm",
      define: { "import.meta.env.BASE_URL": JSON.stringify(base), "import.meta.env.DEV": "false" },
      plugins: [chunkPerImportPlugin],
    });
    return outputFiles.map((file) => file.text.trim()).join("");
  }

  return { inline: await bundleEntry("src/layouts/page-script.ts"), lazyChunks };
}

let cachedBundle: Promise<PageScript> | undefined;

export function bundlePageScript(base: string): Promise<PageScript> {
  cachedBundle ??= bundleWithChunks(base);
  return cachedBundle;
}
