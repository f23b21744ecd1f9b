import type { RuleMeta } from "../diagnostics/diagnostic.ts";
import { DISCOVERY_RULES } from "./discovery/index.ts";
import { MANIFEST_RULES } from "./manifest/index.ts";
import { PAGE_RULES } from "./page/index.ts";

/** For the rule pages and the tests. A linter imports only its own group, so that each loads separately. */
export const ALL_RULES: RuleMeta[] = [...MANIFEST_RULES, ...DISCOVERY_RULES, ...PAGE_RULES];
