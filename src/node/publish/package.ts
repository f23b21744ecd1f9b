// The package contains the rendered site, and every published site contains the package as a tarball.
import { readFile } from "node:fs/promises";
import path from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants, gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { createTar } from "nanotar";
import { type FileMap, readFiles } from "./files.ts";
import type { SiteUrl } from "./site-url.ts";
import { writeSite } from "./write-site.ts";

export const RENDERED_SITE = "lib/site.zip.br";
/** A fixed modification time makes the archives reproducible. */
const ARCHIVE_MTIME = new Date(2027, 0, 1);

/** Compressed as one stream, so that content shared between pages is stored once. */
export function packSite(renderedFiles: FileMap): Uint8Array {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return brotliCompressSync(zipSync(renderedFiles, { level: 0, mtime: ARCHIVE_MTIME }), { params });
}

/** Creates the CLI's npm tarball. It has no scripts or dependencies, so installing it needs no registry. */
async function createCliTarball(packageRoot: string): Promise<FileMap> {
  const readPackageFile = (name: string) => readFile(path.join(packageRoot, name));
  const { name, version, description, license, type, engines, bin } = JSON.parse(
    String(await readPackageFile("package.json")),
  );
  const libFiles = Object.entries(await readFiles(path.join(packageRoot, "lib")));
  const entries = [
    { name: "package/package.json", data: JSON.stringify({ name, version, description, license, type, engines, bin }) },
    { name: "package/LICENSE", data: await readPackageFile("LICENSE") },
    ...libFiles.map(([file, data]) => ({ name: `package/lib/${file}`, data })),
  ];
  return { [`${name}.tgz`]: gzipSync(createTar(entries, { attrs: { mtime: ARCHIVE_MTIME.getTime() } }), { level: 9 }) };
}

export async function publishSite(packageRoot: string, siteUrl: SiteUrl, outputDirectory: string): Promise<void> {
  const renderedFiles = unzipSync(brotliDecompressSync(await readFile(path.join(packageRoot, RENDERED_SITE))));
  await writeSite({ ...renderedFiles, ...(await createCliTarball(packageRoot)) }, siteUrl, outputDirectory);
}
