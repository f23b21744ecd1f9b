import type { HttpMethod } from "../../http/methods.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { defineManifestRule } from "./define-rule.ts";

const WRITE_VERB =
  /(?:^|\.)(?:add|book|buy|cancel|charge|checkout|create|delete|edit|pay|place|publish|purchase|refund|remove|reserve|send|set|submit|subscribe|transfer|update|upload|write)(?![a-z])|[_-](?:add|cancel|create|delete|remove|update)$/;
const READ_VERB = /^(?:get|list|search|find|check|read|fetch|lookup)(?![a-z])/;

function isLikelyWrite(name: string, httpMethod: HttpMethod | undefined, { annotations }: JsonObject): boolean {
  if (isObject(annotations) && annotations.readOnlyHint === true) return false;
  if (httpMethod === "PUT" || httpMethod === "PATCH" || httpMethod === "DELETE") return true;
  return WRITE_VERB.test(name.charAt(0).toLowerCase() + name.slice(1)) && !READ_VERB.test(name);
}

export const writeWithoutAuth = defineManifestRule({
  id: "write-without-auth",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Security",
  messages: { unprotected: "This tool may change data, but the manifest has no `auth`. Protect it." },
  create: (report) => ({
    tool({ node, name, httpMethod, manifest }) {
      if (!name || manifest.authKind !== "none" || !isLikelyWrite(name.value, httpMethod, node.value)) return;
      report({ messageId: "unprotected", location: name });
    },
  }),
});
