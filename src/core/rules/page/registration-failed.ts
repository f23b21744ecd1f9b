import { isObject } from "../../json/value.ts";
import { type ScriptTool, UNKNOWN } from "../../page/description.ts";
import { isRegisteredOn } from "../../page/tools.ts";
import { quoteValue } from "../../text/quote.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";

const MAX_BROWSER_MESSAGE_LENGTH = 200;

const isInsecureOrigin = (origin: unknown) =>
  typeof origin === "string" &&
  origin !== UNKNOWN &&
  !/^(?!http:|ws:)[a-z][a-z\d+.-]*:\/\/|^\w+:\/\/(([^/]+\.)?localhost|127\.[\d.]+|\[::1\])([:/]|$)/i.test(origin);

/** Returns the name of the first origin list that the tool's API reads and rejects. */
function findInsecureOriginList(tool: ScriptTool): string | undefined {
  const fields = isRegisteredOn(tool, "toolManager") && isObject(tool.value) ? tool.value : {};
  const ancestors = fields.composedUnderAncestorOrigins;
  const lists = {
    exposedTo: isRegisteredOn(tool, "modelContext") && tool.exposedTo,
    exposedToOrigins: fields.exposedToOrigins,
    // Only this list accepts "*", as its one entry.
    composedUnderAncestorOrigins: Array.isArray(ancestors) && ancestors.join() !== "*" && ancestors,
  };
  return Object.entries(lists).find(([, list]) => Array.isArray(list) && list.some(isInsecureOrigin))?.[0];
}

function formatBrowserMessage(message: string): string {
  const [firstLine = ""] = message.replace(/^Failed to execute '\w+' on '\w+': /, "").split("\n");
  return firstLine.slice(0, MAX_BROWSER_MESSAGE_LENGTH).replace(/[\p{C}`]/gu, "");
}

export const registrationFailed = definePageRule({
  id: "registration-failed",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page scripts",
  supersededBy: [
    "stand-in",
    "tool-field-missing",
    "tool-field-type",
    "tool-schema-missing",
    "hint-value-invalid",
    "flat-fields-missing",
    "tool-name-invalid",
    "tool-name-duplicate",
    "form-attribute-misspelt",
    "form-attribute-missing",
    "form-cannot-submit",
    "insecure-page",
    "tools-policy-off",
    "agent-cluster-off",
  ],
  messages: {
    ownPropertyTest:
      'This test is always false in Chrome, where `modelContext` is inherited, so no tool is registered. Use `"modelContext" in document`.',
    insecureOrigin: ({ name }: { name: string }) =>
      `The browser rejects this tool: \`${name}\` takes only secure origins. List each in full, with \`https://\`.`,
    rejected: ({ name, message }: { name: string; message: string }) =>
      `The browser rejected this tool with ${quoteValue(name)}: ${formatBrowserMessage(message)}`,
    formNotListed: "The browser lists no tool for this form.",
  },
  create: (report) => ({
    use({ kind, location }) {
      if (kind === "own-property-test") report({ messageId: "ownPropertyTest", location });
    },
    // Only a failure of unknown cause has a `subject`, so only that can be superseded.
    registration(subject) {
      if ("tag" in subject) {
        if (subject.isUnlisted) report({ messageId: "formNotListed", location: subject.location, subject });
        return;
      }
      const { rejection } = subject;
      const name = findInsecureOriginList(subject);
      if (name) {
        report({ messageId: "insecureOrigin", args: { name }, location: locateToolField(subject, []) });
      } else if (rejection && rejection.name !== "AbortError") {
        // An `AbortError` means that the page canceled the registration itself.
        report({ messageId: "rejected", args: rejection, location: subject.location, subject });
      }
    },
  }),
});
