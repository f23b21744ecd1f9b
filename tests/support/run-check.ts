import { runCommand } from "./run-command.ts";

export const runCheck = (args, options) => runCommand(["check", ...args], options);

/** Runs `check --json --strict` on `target`, and returns its result with the exit status and rule ids. */
export async function checkStrictly(target, options) {
  const { status, stdout } = await runCheck(["--json", "--strict", target], options);
  const [result] = JSON.parse(stdout).results;
  return { ...result, status, rules: result.findings?.map(({ rule }) => rule) };
}
