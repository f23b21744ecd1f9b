import { createProbeFixture, type ProbeFixture } from "./fixture.ts";

/** One claim about the API, with the result that each source expects. In its strings, backticks mark code. */
export interface Probe {
  subject: string;
  /** From the current draft's text. A probe that has it tests `window.toolManager`, and has no other expected result. */
  draft?: string;
  /** From the text of the former draft, which defined `document.modelContext`. Absent where it specifies nothing. */
  formerDraft?: string | undefined;
  chromium?: string;
  firefox?: string;
  /** Set if the probe needs response headers, another origin or inline script, which only the tests provide. */
  server?: { headers?: Record<string, string>; host?: "insecure" | "other" };
  /** Returns the result as a string. A boolean is shown as Yes or No, and an exception through `formatError`. */
  run(fixture: ProbeFixture): unknown;
}

export const formatCode = (value: unknown): string => `\`${value}\``;

/** Puts a space after each comma and colon, so that the JSON can wrap in a table cell. */
export const formatJson = (value: unknown): string =>
  formatCode(JSON.stringify(value, null, 1)?.replace(/(,?)\n */g, (_, comma) => comma && ", "));

export const formatBoolean = (value: boolean): string => (value ? "Yes" : "No");

export const formatError = (name: string, message?: string): string =>
  `Fails with ${formatCode(name)}${message ? `: ${message}` : ""}`;

/** Sets one expected result for both the former draft and Chromium. */
export const expectInBoth = (expected: string) => ({ formerDraft: expected, chromium: expected });

/** If `expected` is an error, its message may be absent or a substring of the actual message. */
export function matchesExpected(actual: string, expected: string | undefined): boolean {
  const [, error, message = ""] = /^(Fails with `\w+`)(?:: (.*))?$/s.exec(expected ?? "") ?? [];
  return error ? actual.startsWith(error) && actual.includes(message) : actual === expected;
}

/** Runs `probe` once, in a new fixture, and returns its formatted result. */
export async function runProbe(probe: Probe, timeoutMs: number): Promise<string> {
  const fixture = await createProbeFixture();
  try {
    const timeout = fixture.delay(timeoutMs).then(() => `Timed out after ${timeoutMs} ms`);
    const result = await Promise.race([probe.run(fixture), timeout]);
    return typeof result === "boolean" ? formatBoolean(result) : String(result);
  } catch (error) {
    const { name, message } = error as Error;
    return formatError(name, message?.replace(/\s+/g, " "));
  } finally {
    await fixture.dispose();
  }
}
