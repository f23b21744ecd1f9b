import type { DefineRule } from "../../diagnostics/rule.ts";
import type { JsonFix } from "../../json/fix.ts";
import type { JsonLocation } from "../../json/location.ts";
import type { ManifestEvents } from "../../manifest/events.ts";

export const defineManifestRule: DefineRule<ManifestEvents, JsonLocation, JsonFix> = (rule) => rule;
