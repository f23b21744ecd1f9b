import { agentClusterOff } from "./agent-cluster-off.ts";
import { autosubmitConsequential } from "./autosubmit-consequential.ts";
import { autosubmitFalse } from "./autosubmit-false.ts";
import { controlUndescribed } from "./control-undescribed.ts";
import { controlUnnamed } from "./control-unnamed.ts";
import { flatFieldsMissing } from "./flat-fields-missing.ts";
import { formAttributeIgnored } from "./form-attribute-ignored.ts";
import { formAttributeMissing } from "./form-attribute-missing.ts";
import { formAttributeMisspelt } from "./form-attribute-misspelt.ts";
import { formCannotSubmit } from "./form-cannot-submit.ts";
import { formNeverAnswers } from "./form-never-answers.ts";
import { hintIgnored } from "./hint-ignored.ts";
import { hintMisleading } from "./hint-misleading.ts";
import { hintValueInvalid } from "./hint-value-invalid.ts";
import { insecurePage } from "./insecure-page.ts";
import { noPageTools } from "./no-page-tools.ts";
import { oldEntryPoint } from "./old-entry-point.ts";
import { passwordExposed } from "./password-exposed.ts";
import { registrationFailed } from "./registration-failed.ts";
import { removedEvent } from "./removed-event.ts";
import { removedMethod } from "./removed-method.ts";
import { scriptSyntax } from "./script-syntax.ts";
import { secondArgumentIgnored } from "./second-argument-ignored.ts";
import { spamTrapExposed } from "./spam-trap-exposed.ts";
import { standIn } from "./stand-in.ts";
import { tooManyTools } from "./too-many-tools.ts";
import { toolFieldIgnored } from "./tool-field-ignored.ts";
import { toolFieldMissing } from "./tool-field-missing.ts";
import { toolFieldType } from "./tool-field-type.ts";
import { toolHiddenFromAgents } from "./tool-hidden-from-agents.ts";
import { toolManagerOnly } from "./tool-manager-only.ts";
import { toolNeverWithdrawn } from "./tool-never-withdrawn.ts";
import { toolSchemaMissing } from "./tool-schema-missing.ts";
import { toolsPolicyIncomplete } from "./tools-policy-incomplete.ts";
import { toolsPolicyOff } from "./tools-policy-off.ts";
import { twoEntryPoints } from "./two-entry-points.ts";
import { unguardedCall } from "./unguarded-call.ts";

/** Within a topic, /rules/ lists the rules in this order. */
export const PAGE_RULES = [
  oldEntryPoint,
  removedMethod,
  standIn,
  toolFieldMissing,
  toolFieldType,
  registrationFailed,
  scriptSyntax,
  unguardedCall,
  toolNeverWithdrawn,
  removedEvent,
  toolFieldIgnored,
  hintMisleading,
  toolManagerOnly,
  toolHiddenFromAgents,
  toolSchemaMissing,
  secondArgumentIgnored,
  hintIgnored,
  hintValueInvalid,
  flatFieldsMissing,
  twoEntryPoints,
  formAttributeMisspelt,
  formAttributeMissing,
  formCannotSubmit,
  formNeverAnswers,
  formAttributeIgnored,
  autosubmitFalse,
  autosubmitConsequential,
  controlUnnamed,
  controlUndescribed,
  passwordExposed,
  spamTrapExposed,
  insecurePage,
  toolsPolicyOff,
  toolsPolicyIncomplete,
  agentClusterOff,
  noPageTools,
  tooManyTools,
];
