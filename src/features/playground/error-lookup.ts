export interface DocumentedError {
  id: string;
  name: string;
  message: string;
}

/** Messages of the polyfill and other browsers, by error id. The errors page lists only Chromium's messages. */
export const ALTERNATE_MESSAGE_PATTERNS: Record<string, RegExp> = {
  "duplicate-tool-name": /InvalidStateError: A tool named .* is already registered/,
  "invalid-tool-name": /InvalidStateError: Tool names are 1 to 128/,
  "description-required": /InvalidStateError: A tool description cannot be empty/,
  "required-member": /TypeError: (name|description|execute) is required/,
  "execute-not-a-function": /TypeError: execute must be a function/,
  "schema-not-an-object": /TypeError: (input|output)Schema must be an object/,
  "circular-structure": /TypeError: cyclic object value/,
  "input-not-an-object": /TypeError: inputObject must be an object/,
  "signal-aborted": /AbortError: /,
  // Chromium messages that contain a variable part. The errors page lists one instance of each.
  "unknown-parameter": /UnknownError: Input contains a parameter/,
  "invalid-parameter-value": /UnknownError: Invalid value/,
  "form-validation-failed": /UnknownError: Form validation failed/,
};

/** Returns the id on the errors page of the error that `text` contains in the form `Name: message`. */
export function findErrorId(text: string, errors: DocumentedError[]): string | undefined {
  const exactMatch = errors.find(({ name, message }) => text.includes(`${name}: `) && text.includes(message));
  return (
    exactMatch?.id ?? Object.keys(ALTERNATE_MESSAGE_PATTERNS).find((id) => ALTERNATE_MESSAGE_PATTERNS[id]?.test(text))
  );
}
