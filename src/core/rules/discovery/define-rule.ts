import type { DefineRule } from "../../diagnostics/rule.ts";
import type { DiscoveryEvents, DiscoveryLocation } from "../../discovery/events.ts";

export const defineDiscoveryRule: DefineRule<DiscoveryEvents, DiscoveryLocation> = (rule) => rule;
