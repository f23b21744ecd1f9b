import { lengthOverBudget } from "./length-over-budget.ts";
import { parameterUndescribed } from "./parameter-undescribed.ts";
import { requiredNotListed } from "./required-not-listed.ts";
import { requiredUndeclared } from "./required-undeclared.ts";
import { schemaDialectUnknown } from "./schema-dialect-unknown.ts";
import { schemaInvalid } from "./schema-invalid.ts";
import { schemaKeywordMisspelt } from "./schema-keyword-misspelt.ts";
import { schemaNotObject } from "./schema-not-object.ts";
import { schemaPatternInvalid } from "./schema-pattern-invalid.ts";
import { schemaRefDangling } from "./schema-ref-dangling.ts";
import { schemaRefRemote } from "./schema-ref-remote.ts";
import { toolDescriptionThin } from "./tool-description-thin.ts";
import { toolNameInvalid } from "./tool-name-invalid.ts";

/** The rules that also apply to in-page tools. They have their own index, so that a page bundle omits the other rules. */
export const DEFINITION_RULES = [
  toolNameInvalid,
  toolDescriptionThin,
  lengthOverBudget,
  schemaNotObject,
  schemaInvalid,
  parameterUndescribed,
  requiredNotListed,
  requiredUndeclared,
  schemaKeywordMisspelt,
  schemaRefDangling,
  schemaRefRemote,
  schemaPatternInvalid,
  schemaDialectUnknown,
];
