import { defineManifestRule } from "./define-rule.ts";
import { createRecoveryFix } from "./shared/recovery-fix.ts";

/** The message for an invalid token is that of the first pattern that matches it. */
const TOKEN_PATTERNS = [
  [/^".*\\u(?![\da-f]{4})/i, "unicodeEscape"],
  [/^".*\p{Cc}/u, "controlCharacter"],
  [/^"/, "unclosedString"],
  [/^['`]/, "singleQuotes"],
  [/^(\.\.\.|…)/, "ellipsis"],
  [/^[-+.]?\d/, "invalidNumber"],
  [/^(NULL|TRUE|FALSE|undefined|NaN|Infinity)$/, "invalidLiteral"],
] as const;

export const jsonSyntax = defineManifestRule({
  id: "json-syntax",
  severity: "error",
  sourceLabel: "convention",
  topic: "File",
  supersededBy: ["json-truncated", "json-curly-quotes"],
  messages: {
    missingComma: "A comma is missing after this. Add it.",
    singleQuotes: 'JSON needs double quotes. Replace the quotes around keys and strings with `"`.',
    unquotedKey: "A key needs double quotes. Add them.",
    pythonLiteral: "JSON's only literals are `true`, `false` and `null`, in lower case. Write one of those.",
    unquotedVersion: "This is not a JSON number. Put a version in double quotes.",
    backslash: "This backslash starts no JSON escape. Write a backslash as `\\\\`.",
    tab: "This string contains a raw tab. Write it as `\\t`.",
    leadingText: "This precedes the JSON, which must start with `{`. Remove it.",
    trailingText: "This follows the end of the JSON value. Remove it.",
    invisibleCharacter: ({ charCode }: { charCode: number }) =>
      `This is an invisible character, U+${charCode.toString(16).toUpperCase().padStart(4, "0")}. Replace it with a space.`,
    expectedComma: "A comma is missing before this, or a quote inside the previous string needs a backslash.",
    expectedColon: "A colon is missing after this key.",
    unclosedArray: "An array is still open here. Close it first, with `]`.",
    unclosedObject: "An object is still open here. Close it first, with `}`.",
    expectedKey: "A key in double quotes is missing here. Look for an extra comma or a missing bracket.",
    expectedValue: "A value is missing here. Look for an extra comma or a mismatched bracket.",
    expectedEnd: "This follows the end of the JSON value. Remove it, or look for a bracket that closes too early.",
    expectedStart: "This is not JSON. A manifest is one JSON object, which starts with `{`.",
    tooManyErrors: "The file has too many syntax errors, so the rest was not read. Check that it is the right file.",
    invalidToken: "This is not JSON. Put a string in double quotes, and remove anything else.",
    unicodeEscape: "In this string, `\\u` needs four hexadecimal digits.",
    controlCharacter: "This string contains a control character. Remove it, or write it as an escape.",
    unclosedString: "This string is not closed on its line. Add the closing quote, or write line breaks as `\\n`.",
    ellipsis: "This ellipsis is not JSON. Replace it with the omitted content, or remove it.",
    invalidNumber: "This is not a JSON number. Correct it, or put it in double quotes.",
    invalidLiteral: "JSON's only literals are `true`, `false` and `null`. Use one of those, or double quotes.",
  },
  create: (report) => ({
    recoveredError({ error, document }) {
      const { code } = error;
      // Each of these has its own rule.
      if (code === "comment" || code === "trailingComma" || code === "curlyQuotes" || code === "fence") return;
      const fix = createRecoveryFix(error, document);
      if (code !== "invisibleCharacter") report({ messageId: code, location: error, fix });
      else
        report({ messageId: code, args: { charCode: document.text.charCodeAt(error.offset) }, location: error, fix });
    },
    fatalError({ error, token }) {
      const match = TOKEN_PATTERNS.find(
        ([pattern]) => error.code === "invalidToken" && pattern.test(token.slice(0, 5000)),
      );
      report({ messageId: match?.[1] ?? error.code, location: error });
    },
  }),
});
