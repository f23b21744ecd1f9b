import { readdir, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { RENDERED_SITE } from "../node/publish/package.ts";
import { generateLicenseNotices } from "../render/license-notices.ts";

const OUTPUT_DIRECTORY = "lib";
const NOTICES_PATH = `${OUTPUT_DIRECTORY}/THIRD-PARTY-NOTICES.txt`;

/** Bundles the CLI with its libraries, so that the package has no dependencies. */
export async function bundleCli(): Promise<void> {
  const { metafile } = await build({
    entryPoints: { cli: "src/cli/main.ts" },
    outdir: OUTPUT_DIRECTORY,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    minify: true,
    // Bundled CommonJS libraries load Node's built-in modules with require().
    banner: {
      js: 'import { createRequire as newRequire } from "node:module"; const require = newRequire(import.meta.url);',
    },
    metafile: true,
  });
  const packageDirectories = Object.keys(metafile.inputs).flatMap(
    (input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  await writeFile(NOTICES_PATH, await generateLicenseNotices("The CLI", packageDirectories));

  // Stale chunks are deleted last, so that the CLI keeps working during a build.
  const currentFiles = [NOTICES_PATH, RENDERED_SITE, ...Object.keys(metafile.outputs)];
  const files = (await readdir(OUTPUT_DIRECTORY)).map((name) => `${OUTPUT_DIRECTORY}/${name}`);
  await Promise.all(files.filter((file) => !currentFiles.includes(file)).map((file) => rm(file, { recursive: true })));
}
