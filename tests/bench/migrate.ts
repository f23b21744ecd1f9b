// Compares `migrate` with `inspect` on the same 1,000 files. The target is under twice the time of `inspect`.
import { readFileSync } from "node:fs";
import { createRegistration, createTempDirectory } from "../support/inspect.ts";
import { runCommand } from "../support/run-command.ts";
import { formatRatio, measureMedians, printTable } from "./report.ts";

const FILE_COUNT = 1000;
const MODULE_TEXT = readFileSync("src/core/json/tree.ts", "utf8");

async function measureCommand(command: string, toolInterval: number) {
  const entries = Array.from({ length: FILE_COUNT }, (_, index) => [
    `src/${index % 30}/${index}.ts`,
    `${MODULE_TEXT}\n${index % toolInterval === 0 ? createRegistration(`tool_${index}`) : ""}`,
  ]);
  using project = createTempDirectory(Object.fromEntries(entries));
  const start = performance.now();
  const { status, stdout, stderr } = await runCommand([command, project.directory]);
  const ms = performance.now() - start;
  const expectedOutput =
    command === "migrate" ? `Migrated ${(FILE_COUNT / toolInterval).toLocaleString("en")} of` : "tool_0";
  if (status > 1 || !stdout.includes(expectedOutput))
    throw new Error(`${command} did not print "${expectedOutput}": ${stderr}`);
  return { ms };
}

export async function run() {
  const rows = [];
  for (const toolInterval of [50, 1]) {
    const [migrate, inspect] = await measureMedians(["migrate", "inspect"], (command) =>
      measureCommand(command, toolInterval),
    );
    rows.push([String(FILE_COUNT / toolInterval), migrate.ms, inspect.ms, formatRatio(migrate.ms, inspect.ms)]);
  }
  printTable("migrate on 1,000 files", [["Files with tools", "migrate (ms)", "inspect (ms)", "Ratio"], ...rows]);
}
