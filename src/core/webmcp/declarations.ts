import { type IdlDeclaration, parseIdl } from "./idl.ts";
import type { ApiName } from "./page-notes.ts";
import { FORM_ATTRIBUTES, FORM_PSEUDO_CLASSES } from "./shipped.ts";
import { DOCUMENT_IDL, FORM_IDL, NAVIGATOR_IDL } from "./shipped-idl.ts";

/** A member that IDL cannot express, such as an HTML attribute. Without `name`, the group of such members. */
const declareFeature = (owner: string, kind: string, name?: string): IdlDeclaration => ({
  id: name ? `${owner}.${name}` : owner,
  owner,
  name: name ?? owner,
  kind,
  signature: "",
});

/** Every definition and member of each API. `draftIdl` is the published IDL of the draft. */
export function listDeclarations(draftIdl: string): Record<ApiName, IdlDeclaration[]> {
  return {
    draft: [...parseIdl(draftIdl), declareFeature("PermissionsPolicy", "policy", "tool-composition")],
    document: [...parseIdl(DOCUMENT_IDL), declareFeature("PermissionsPolicy", "policy", "tools")],
    form: [
      declareFeature("HTML", "group"),
      ...Object.keys(FORM_ATTRIBUTES).map((name) => declareFeature("HTML", "html-attribute", name)),
      ...parseIdl(FORM_IDL),
      declareFeature("CSS", "group"),
      ...Object.keys(FORM_PSEUDO_CLASSES).map((name) => declareFeature("CSS", "pseudo-class", name)),
    ],
    navigator: [...parseIdl(NAVIGATOR_IDL), declareFeature("Navigator", "property", "modelContextTesting")],
  };
}
