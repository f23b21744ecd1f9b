import { linkTagMissingRule } from "./link-tag-missing.ts";
import { linkTagTargetRule } from "./link-tag-target.ts";
import { manifestMisplacedRule } from "./manifest-misplaced.ts";
import { manifestUnderSubPathRule } from "./manifest-under-sub-path.ts";
import { RESPONSE_RULES } from "./response-rules.ts";

/** Adds the rules that only a live site can trigger. */
export const DISCOVERY_RULES = [
  ...RESPONSE_RULES,
  manifestMisplacedRule,
  manifestUnderSubPathRule,
  linkTagMissingRule,
  linkTagTargetRule,
];
