import { type Diagnostic, formatMessage } from "./diagnostic.ts";
import type { Finding, FindingLocation } from "./finding.ts";

const MAX_LISTED_REPEAT_COUNT = 100;

/**
 * Merges the diagnostics of one rule that have the same group key into one finding. All are from one file.
 * `resolveLocation` is called only for the locations that are listed, since it can be slow.
 */
export function groupDiagnostics<Location>(
  diagnostics: Iterable<Diagnostic<Location, unknown>>,
  resolveLocation: (location: Location) => FindingLocation,
): Finding[] {
  const findings: Finding[] = [];
  const findingsByRule = new Map<string, Map<string, Finding>>();
  for (const diagnostic of diagnostics) {
    const { rule, location, fix, see } = diagnostic;
    const findingsByKey = findingsByRule.get(rule.id) ?? new Map<string, Finding>();
    const key = diagnostic.groupKey ?? formatMessage(diagnostic);
    const finding = findingsByKey.get(key);
    if (finding) {
      if (finding.count++ <= MAX_LISTED_REPEAT_COUNT) finding.repeats.push(resolveLocation(location));
      finding.fixable ||= Boolean(fix);
      continue;
    }
    const created = {
      rule: rule.id,
      severity: rule.severity,
      message: formatMessage(diagnostic),
      ...resolveLocation(location),
      count: 1,
      repeats: [],
      fixable: Boolean(fix),
      ...(see && { see }),
    };
    findings.push(created);
    findingsByRule.set(rule.id, findingsByKey.set(key, created));
  }
  return findings;
}
