// The option parser of every command.
import { type ParseArgsConfig, parseArgs } from "node:util";

const MAX_SECONDS = 300;
const MAX_PORT = 65535;

type OptionDefinitions = NonNullable<ParseArgsConfig["options"]>;

/** The command line is invalid. `message` is one line. */
export class UsageError extends Error {}

/** Splits `args` into options and positionals, without validating them. */
export const tokenizeArguments = (args: string[], options: OptionDefinitions) =>
  parseArgs({ args, options, strict: false, tokens: true });

/** Like strict `parseArgs`, but throws a `UsageError`, and accepts a negative number as an option's value. */
export function parseOptions<Definitions extends OptionDefinitions>(args: string[], options: Definitions) {
  const { values, positionals, tokens } = tokenizeArguments(args, options);
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(options, name)) throw new UsageError(`Unknown option ${JSON.stringify(rawName)}.`);
    if (options[name]?.type === "boolean") {
      if (value !== undefined) throw new UsageError(`${rawName} does not take a value.`);
    } else if (value === undefined || (!inlineValue && /^-\D/.test(value))) {
      throw new UsageError(`${rawName} needs a value.`);
    }
  }
  type StrictResult = ReturnType<typeof parseArgs<{ options: Definitions; allowPositionals: true }>>;
  return { values, positionals } as StrictResult;
}

export const createInvalidValueError = (name: string, value: string, expected: string): UsageError =>
  new UsageError(`Invalid ${name} value ${JSON.stringify(value)}: expected ${expected}.`);

export function parseSeconds(name: string, value: string): number {
  const seconds = Number(value);
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds;
  throw createInvalidValueError(name, value, `a number of seconds greater than 0 and at most ${MAX_SECONDS}`);
}

export function parsePort(name: string, value: string): number {
  if (/^\d+$/.test(value.trim()) && Number(value) <= MAX_PORT) return Number(value);
  throw createInvalidValueError(name, value, `an integer from 0 to ${MAX_PORT}`);
}
