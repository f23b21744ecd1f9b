// `npm run check:draft [PACKAGE]`: compares the pinned IDL of the draft with that of the newest `@webref/idl`, or of
// PACKAGE, which is anything that `npm pack` accepts. Exits 1 if they differ, and 2 if the comparison failed.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseTarGzip } from "nanotar";
import { DRAFT_DATE } from "../core/webmcp/draft.ts";
import { diffIdl, type IdlDifference } from "../core/webmcp/idl-diff.ts";

const PINNED_DIRECTORY = "node_modules/@webref/idl";

async function downloadIdl(specifier: string): Promise<{ version: string; idl: string }> {
  const directory = mkdtempSync(path.join(tmpdir(), "webref-idl-"));
  try {
    const flags = ["--ignore-scripts", "--prefer-online", "--loglevel=error", `--pack-destination=${directory}`];
    // The path of npm's entry script, which Node can run without a shell on every platform.
    const npm = process.env.npm_execpath;
    if (!npm) throw new Error("Run this script with `npm run check:draft`.");
    const { status, stderr } = spawnSync(process.execPath, [npm, "pack", specifier, ...flags], { encoding: "utf8" });
    const [tarball] = readdirSync(directory);
    if (status !== 0 || !tarball) throw new Error(`npm pack ${specifier} failed:\n${stderr.trim()}`);
    const files = await parseTarGzip(readFileSync(path.join(directory, tarball)));
    const readText = (name: string) => {
      const file = files.find((entry) => entry.name === `package/${name}`);
      if (!file) throw new Error(`${specifier} has no ${name}. The draft may have been renamed or removed.`);
      return file.text;
    };
    return { version: JSON.parse(readText("package.json")).version, idl: readText("webmcp.idl") };
  } finally {
    rmSync(directory, { recursive: true });
  }
}

function formatDifference({ id, before, after }: IdlDifference): string {
  const kind = before && after ? "changed" : after ? "added" : "removed";
  return [`${kind} ${id}`, before && `  - ${before}`, after && `  + ${after}`].filter(Boolean).join("\n");
}

try {
  const pinnedVersion = JSON.parse(readFileSync(`${PINNED_DIRECTORY}/package.json`, "utf8")).version;
  const published = await downloadIdl(process.argv[2] ?? "@webref/idl@latest");
  const differences = diffIdl(readFileSync(`${PINNED_DIRECTORY}/webmcp.idl`, "utf8"), published.idl);
  console.log(
    `Pinned: @webref/idl ${pinnedVersion} (the draft of ${DRAFT_DATE}). Compared with: ${published.version}.`,
  );
  console.log(differences.map(formatDifference).join("\n") || "No member was added, removed or changed.");
  process.exitCode = differences.length ? 1 : 0;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
