import { mkdirSync, writeFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";

/** File contents, keyed by relative path with forward slashes. */
export type FileMap = Record<string, Uint8Array>;

export async function readFiles(directory: string): Promise<FileMap> {
  const files: FileMap = {};
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    const entryPath = path.join(directory, entry.name);
    if (!entry.isDirectory()) files[entry.name] = await readFile(entryPath);
    else for (const [name, data] of Object.entries(await readFiles(entryPath))) files[`${entry.name}/${name}`] = data;
  }
  return files;
}

/** Synchronous, so that no write is in progress when a signal listener runs. */
export function writeFiles(directory: string, files: Record<string, Uint8Array | string>): void {
  for (const [name, data] of Object.entries(files)) {
    const file = path.join(directory, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, data);
  }
}
