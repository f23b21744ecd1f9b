import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import type { SourceFile } from "../../core/analysis/source-text.ts";
import { TargetError } from "../target-error.ts";

export interface FileChange {
  name: string;
  originalText: string;
  text: string;
}

export const listFileChanges = (files: SourceFile[], fixes: ReadonlyMap<string, { text: string }>): FileChange[] =>
  files.flatMap(({ name, text: originalText }) => {
    const text = fixes.get(name)?.text;
    return text === undefined ? [] : { name, originalText, text };
  });

/** Throws unless the file's bytes are exactly `originalText` in UTF-8, since writing it would otherwise lose data. */
export function assertReplaceable({ name, originalText }: FileChange): void {
  const bytes = readFileSync(name);
  if (bytes.equals(Buffer.from(originalText))) return;
  const reason =
    bytes.toString() === originalText ? "is not UTF-8 text. Save it as UTF-8" : "changed while it was being read";
  throw new TargetError(`${name} ${reason}. No file was changed.`);
}

/** Writes `text` beside the file, with the same mode and owner. A symbolic link is resolved, so it stays a link. */
function stageFile(name: string, text: string, temporaryPaths: string[]): () => void {
  const realPath = realpathSync(name);
  accessSync(realPath, constants.W_OK);
  const { mode, uid, gid } = statSync(realPath);
  const temporaryPath = path.join(path.dirname(realPath), `.${randomUUID()}.tmp`);
  temporaryPaths.push(temporaryPath);
  writeFileSync(temporaryPath, text, { flag: "wx", mode });
  if (process.getuid?.() === 0) chownSync(temporaryPath, uid, gid);
  chmodSync(temporaryPath, mode);
  return () => renameSync(temporaryPath, realPath);
}

/** Replaces each file atomically, and all of them or none: nothing is renamed until every new file is written. */
export function replaceFiles(changes: FileChange[]): void {
  changes.forEach(assertReplaceable);
  const temporaryPaths: string[] = [];
  let replacedCount = 0;
  try {
    for (const commit of changes.map(({ name, text }) => stageFile(name, text, temporaryPaths))) {
      commit();
      replacedCount++;
    }
  } catch (error) {
    for (const temporaryPath of temporaryPaths) rmSync(temporaryPath, { force: true });
    for (const { name, originalText } of changes.slice(0, replacedCount)) stageFile(name, originalText, [])();
    throw new TargetError(`Cannot write a file (${(error as Error).message}). No file was changed.`);
  }
}
