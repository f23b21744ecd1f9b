import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeManifest, lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { MANIFEST_RULES } from "../../../src/core/rules/manifest/index.ts";

test("each failing manifest's location and message", async () => {
  const lines = MANIFEST_RULES.map(({ id }) => id)
    .sort()
    .flatMap((id) => {
      const file = `content/rules/${id}/failing.json`;
      if (!existsSync(file)) return [];
      const text = decodeManifest(readFileSync(file));
      const { findings } = typeof text === "string" ? lintManifest(text) : text;
      return findings.map(
        ({ line, column, pointer, message }) => `${id} ${line}:${column} #${pointer}\n  ${message}\n`,
      );
    });
  await expect(lines.join("")).toMatchFileSnapshot("messages.snap.txt");
});
