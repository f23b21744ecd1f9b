import { apiKeyNotInHeader } from "./api-key-not-in-header.ts";
import { authIgnored } from "./auth-ignored.ts";
import { authSchemeUnknown } from "./auth-scheme-unknown.ts";
import { baseUrlIgnored } from "./base-url-ignored.ts";
import { clientConfiguration } from "./client-configuration.ts";
import { credentialsToOtherHost } from "./credentials-to-other-host.ts";
import { DEFINITION_RULES } from "./definition-rules.ts";
import { duplicateKey } from "./duplicate-key.ts";
import { emptyFile } from "./empty-file.ts";
import { endpointDuplicate } from "./endpoint-duplicate.ts";
import { endpointInvalid } from "./endpoint-invalid.ts";
import { endpointLeavesOrigin } from "./endpoint-leaves-origin.ts";
import { endpointTemplate } from "./endpoint-template.ts";
import { fileTooLarge } from "./file-too-large.ts";
import { getNeedsBody } from "./get-needs-body.ts";
import { htmlPage } from "./html-page.ts";
import { inPageToolList } from "./in-page-tool-list.ts";
import { jsonComment } from "./json-comment.ts";
import { jsonCurlyQuotes } from "./json-curly-quotes.ts";
import { jsonSyntax } from "./json-syntax.ts";
import { jsonTrailingComma } from "./json-trailing-comma.ts";
import { jsonTruncated } from "./json-truncated.ts";
import { markdownFence } from "./markdown-fence.ts";
import { mcpServerCard } from "./mcp-server-card.ts";
import { methodUnknown } from "./method-unknown.ts";
import { missingField } from "./missing-field.ts";
import { nearMissField } from "./near-miss-field.ts";
import { nestingTooDeep } from "./nesting-too-deep.ts";
import { noTools } from "./no-tools.ts";
import { notUtf8 } from "./not-utf8.ts";
import { oauth2Fields } from "./oauth2-fields.ts";
import { openapiDocument } from "./openapi-document.ts";
import { otherFormat } from "./other-format.ts";
import { secretInFile } from "./secret-in-file.ts";
import { secretSuspected } from "./secret-suspected.ts";
import { toolNameDuplicate } from "./tool-name-duplicate.ts";
import { urlNotHttps } from "./url-not-https.ts";
import { versionNotSemver } from "./version-not-semver.ts";
import { writeWithoutAuth } from "./write-without-auth.ts";
import { wrongType } from "./wrong-type.ts";

/** Errors come first. Rules are listed in this order, and those that listen for the same event run in it. */
export const MANIFEST_RULES = [
  emptyFile,
  htmlPage,
  markdownFence,
  jsonTrailingComma,
  jsonComment,
  jsonCurlyQuotes,
  jsonTruncated,
  jsonSyntax,
  notUtf8,
  fileTooLarge,
  nestingTooDeep,
  duplicateKey,

  mcpServerCard,
  clientConfiguration,
  inPageToolList,
  openapiDocument,
  otherFormat,

  missingField,
  wrongType,
  versionNotSemver,
  noTools,
  nearMissField,

  ...DEFINITION_RULES,

  toolNameDuplicate,
  endpointInvalid,
  endpointLeavesOrigin,
  endpointDuplicate,
  endpointTemplate,
  baseUrlIgnored,
  methodUnknown,
  getNeedsBody,

  secretInFile,
  urlNotHttps,
  authSchemeUnknown,
  apiKeyNotInHeader,
  secretSuspected,
  authIgnored,
  oauth2Fields,
  credentialsToOtherHost,
  writeWithoutAuth,
].sort((a, b) => Number(a.severity === "warning") - Number(b.severity === "warning"));
