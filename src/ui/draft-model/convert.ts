// Web IDL's conversions for the draft's dictionaries. Each throws a TypeError, as the bindings of a browser would.

type Dictionary = Record<string, unknown>;

/** The values of each hint's enum. The first is the default. A test compares them with the draft's IDL. */
export const HINT_VALUES = {
  audienceHint: ["unknown", "user", "developer"],
  effectHint: ["unknown", "none", "modifies", "consequential"],
  outputTrustHint: ["unknown", "trusted", "untrusted"],
};

export const isObjectValue = (value: unknown): value is object => Object(value) === value;

function throwTypeError(message: string): never {
  throw new TypeError(message);
}

function toDictionary(value: unknown, name: string): Dictionary {
  return (isObjectValue(value ?? {}) ? (value ?? {}) : throwTypeError(`${name} is not an object.`)) as Dictionary;
}

function readRequired(dictionary: Dictionary, name: string): unknown {
  const value = dictionary[name];
  return value === undefined ? throwTypeError(`The required member ${name} is missing.`) : value;
}

export const toIdlObject = (value: unknown, name: string): object =>
  isObjectValue(value) ? value : throwTypeError(`${name} is not an object.`);

function toStringList(value: unknown = [], name: string): string[] {
  if (!(isObjectValue(value) && Symbol.iterator in value)) throwTypeError(`${name} is not a sequence.`);
  return Array.from(value as Iterable<unknown>, (item) => `${item}`);
}

function toSignal(value: unknown): AbortSignal | undefined {
  const isSignal = value === undefined || Object.prototype.toString.call(value) === "[object AbortSignal]";
  return isSignal ? (value as AbortSignal | undefined) : throwTypeError("signal is not an AbortSignal.");
}

function toAnnotations(value: unknown): Record<string, string> | null {
  if (value === undefined) return null;
  const dictionary = toDictionary(value, "annotations");
  return Object.fromEntries(
    Object.entries(HINT_VALUES).map(([name, values]) => {
      const { [name]: hint = values[0] } = dictionary;
      return [name, values.includes(`${hint}`) ? `${hint}` : throwTypeError(`"${hint}" is not a value of ${name}.`)];
    }),
  );
}

function toNaturalLanguageProperties(value: unknown) {
  const dictionary = toDictionary(value, "naturalLanguageProperties");
  const { title = "" } = dictionary;
  return {
    annotations: toAnnotations(dictionary.annotations),
    description: `${readRequired(dictionary, "description")}`,
    inputSchema: toIdlObject(readRequired(dictionary, "inputSchema"), "inputSchema"),
    outputSchema: toIdlObject(readRequired(dictionary, "outputSchema"), "outputSchema"),
    title: `${title}`,
  };
}

export function toToolDescriptor(value: unknown) {
  const dictionary = toDictionary(value, "The tool");
  const execute = readRequired(dictionary, "execute");
  if (typeof execute !== "function") throwTypeError("execute is not a function.");
  const properties = dictionary.naturalLanguageProperties;
  return {
    composedUnderAncestorOrigins: toStringList(dictionary.composedUnderAncestorOrigins, "composedUnderAncestorOrigins"),
    execute: execute as (input: object, options: { signal: AbortSignal }) => unknown,
    exposedToOrigins: toStringList(dictionary.exposedToOrigins, "exposedToOrigins"),
    name: `${readRequired(dictionary, "name")}`,
    properties: properties === undefined ? undefined : toNaturalLanguageProperties(properties),
    signal: toSignal(dictionary.signal),
  };
}

export function toSourceOptions(value: unknown) {
  const dictionary = toDictionary(value, "options");
  return { fromOrigins: toStringList(dictionary.fromOrigins, "fromOrigins"), signal: toSignal(dictionary.signal) };
}

export const toExecuteOptions = (value: unknown) => ({ signal: toSignal(toDictionary(value, "options").signal) });
