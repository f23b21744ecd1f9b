import { contentTypeRule } from "./content-type.ts";
import { corsInvalidRule } from "./cors-invalid.ts";
import { corsMissingRule } from "./cors-missing.ts";
import { httpsRequiredRule } from "./https-required.ts";
import { linkElsewhereRule } from "./link-elsewhere.ts";
import { linkHeaderSyntaxRule } from "./link-header-syntax.ts";
import { linkHeaderTargetRule } from "./link-header-target.ts";
import { manifestRedirectRule } from "./manifest-redirect.ts";
import { manifestStatusRule } from "./manifest-status.ts";
import { redirectElsewhereRule } from "./redirect-elsewhere.ts";
import { responseIncompleteRule } from "./response-incomplete.ts";

/** The rules that pasted curl output can trigger. The validator bundles only these. */
export const RESPONSE_RULES = [
  httpsRequiredRule,
  manifestStatusRule,
  contentTypeRule,
  redirectElsewhereRule,
  responseIncompleteRule,
  corsMissingRule,
  corsInvalidRule,
  linkHeaderSyntaxRule,
  linkHeaderTargetRule,
  linkElsewhereRule,
  manifestRedirectRule,
];
