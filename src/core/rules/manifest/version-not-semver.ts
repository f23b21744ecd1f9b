import { replaceWith } from "../../json/fix.ts";
import { MANIFEST_FIELDS } from "../../manifest/fields.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

/** The length limit keeps the pattern from overflowing the stack on megabytes of input. */
const isSemver = (version: string) => version.length < 10_000 && MANIFEST_FIELDS.version.pattern.test(version);

function toSemver(version: string): string | undefined {
  const trimmed = version.trim().replace(/^v/i, "");
  return [trimmed, `${trimmed}.0`, `${trimmed}.0.0`].find(
    (padded) => isSemver(padded) && (padded === trimmed || /^[\d.]+$/.test(trimmed)),
  );
}

/** Reads the source text, because parsing turns 1.10 into 1.1. */
const quoteNumericVersion = (source: string) => (toSemver(source) ? JSON.stringify(toSemver(source)) : source);

export const versionNotSemver = defineManifestRule({
  id: "version-not-semver",
  severity: "error",
  sourceLabel: "convention",
  topic: "Manifest",
  messages: {
    number: '`version` is a number. Write it as a string with three parts, such as `"1.0.0"`.',
    invalid: ({ suggestion }: { suggestion: string | undefined }) =>
      `\`version\` is not a semantic version. Write ${suggestion ? quoteValue(suggestion) : "three numbers without leading zeros, such as `1.0.0`"}.`,
  },
  create: (report) => ({
    manifest({ version }) {
      if (!version || (typeof version.value === "string" && isSemver(version.value))) return;
      const suggestion = toSemver(`${version.value}`);
      if (typeof version.value === "number") {
        report({ messageId: "number", location: version, fix: suggestion ? quoteNumericVersion : undefined });
      } else {
        report({
          messageId: "invalid",
          args: { suggestion },
          location: version,
          fix: suggestion ? replaceWith(suggestion) : undefined,
        });
      }
    },
  }),
});
