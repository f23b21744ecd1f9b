import { planSite, type SitePlan } from "../../../core/codegen/plan.ts";
import { formatMessage } from "../../../core/diagnostics/diagnostic.ts";
import type { Finding, Severity } from "../../../core/diagnostics/finding.ts";
import { parsePointer } from "../../../core/json/pointer.ts";
import { printJsonFile } from "../../../core/json/print.ts";
import { getJsonPath } from "../../../core/json/value.ts";
import { collectManifestDiagnostics, lintManifest } from "../../../core/linter/lint-manifest.ts";
import { parseDocument } from "../../../core/manifest/parse.ts";
import { type BuilderForm, buildManifest } from "./form.ts";
import {
  collectFormWarnings,
  type DiagnosticsByControl,
  type FormDiagnostic,
  findControlId,
} from "./form-diagnostics.ts";

/** The generated output and diagnostics for one state of the form. */
export interface FormReview {
  form: BuilderForm;
  /** The text of mcp.json. */
  text: string;
  plan: SitePlan;
  findings: Finding[];
  /** Warnings from the builder, which have no rule id. */
  formWarnings: FormDiagnostic[];
  diagnosticsByControl: DiagnosticsByControl;
  /** The highest severity in each tool that has diagnostics, by tool id. */
  severities: Map<string, Severity>;
  errorCount: number;
  warningCount: number;
}

/** Reruns the rules, because a finding has one message for all of its repeats and each field needs its own. */
function collectRuleDiagnostics(form: BuilderForm, text: string, findings: Finding[]): FormDiagnostic[] {
  const diagnostics: FormDiagnostic[] = [];
  if (findings.length === 0) return diagnostics;
  for (const diagnostic of collectManifestDiagnostics(parseDocument(text))) {
    if ("offset" in diagnostic.location) continue;
    const id = findControlId(form, getJsonPath(diagnostic.location));
    diagnostics.push({ id, severity: diagnostic.rule.severity, message: formatMessage(diagnostic) });
  }
  for (const secret of findings.filter(({ rule }) => rule.startsWith("secret-"))) {
    for (const { pointer } of [secret, ...secret.repeats]) {
      diagnostics.push({
        id: findControlId(form, parsePointer(pointer)),
        severity: secret.severity,
        message: secret.message,
      });
    }
  }
  return diagnostics;
}

export function reviewForm(form: BuilderForm): FormReview {
  const manifest = buildManifest(form);
  const text = printJsonFile(manifest);
  const plan = planSite(manifest);
  const { findings } = lintManifest(text);
  const formWarnings = collectFormWarnings(form);

  const diagnosticsByControl: DiagnosticsByControl = new Map();
  const severities = new Map<string, Severity>();
  for (const diagnostic of [...formWarnings, ...collectRuleDiagnostics(form, text, findings)]) {
    const existing = diagnosticsByControl.get(diagnostic.id) ?? [];
    if (!existing.some(({ message }) => message === diagnostic.message))
      diagnosticsByControl.set(diagnostic.id, [...existing, diagnostic]);
    const [toolId = ""] = diagnostic.id.split("/");
    if (severities.get(toolId) !== "error") severities.set(toolId, diagnostic.severity);
  }

  const countFindings = (expectedSeverity: Severity) =>
    findings.reduce((sum, { severity, count }) => sum + (severity === expectedSeverity ? count : 0), 0);
  const [errorCount, warningCount] = [countFindings("error"), countFindings("warning") + formWarnings.length];
  return { form, text, plan, findings, formWarnings, diagnosticsByControl, severities, errorCount, warningCount };
}
