import { defineManifestRule } from "./define-rule.ts";
import { createRecoveryFix } from "./shared/recovery-fix.ts";

export const jsonCurlyQuotes = defineManifestRule({
  id: "json-curly-quotes",
  severity: "error",
  sourceLabel: "convention",
  topic: "File",
  supersededBy: ["json-truncated"],
  messages: {
    curlyQuotes: 'JSON needs straight double quotes. Replace the curly quotes around keys and strings with `"`.',
  },
  create: (report) => ({
    recoveredError({ error, document }) {
      if (error.code !== "curlyQuotes") return;
      report({ messageId: "curlyQuotes", location: error, fix: createRecoveryFix(error, document) });
    },
    fatalError({ error, token }) {
      if (error.code !== "invalidToken" || !/^[“”„‘’«»]|[“”],?$/.test(token)) return;
      report({ messageId: "curlyQuotes", location: error });
    },
  }),
});
