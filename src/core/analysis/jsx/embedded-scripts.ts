// Finds scripts that JSX renders from a template literal, as with Next.js's `<Script>` and `dangerouslySetInnerHTML`.
import type * as t from "@babel/types";
import type { IndexedScript } from "../script/index-script.ts";
import type { ScriptSource } from "../script/parse.ts";
import { getBinding } from "../script/scopes.ts";
import { findAncestor, getParentNode } from "../script/syntax.ts";
import { getSourceText, MASK_CHARACTER } from "../source-text.ts";

export function findEmbeddedScripts({ file, templates }: IndexedScript): ScriptSource[] {
  const isInScriptElement = (node: t.Node) => {
    const element =
      /^(JSXExpressionContainer|ObjectProperty)$/.test(getParentNode(node)?.type ?? "") &&
      findAncestor(node, (ancestor) => ancestor.type === "JSXElement");
    return element && /^script$/i.test(getSourceText(file, element.openingElement.name));
  };
  const findReferences = (template: t.Node) => {
    const parent = getParentNode(template);
    return (
      (parent?.type === "VariableDeclarator" && parent.id.type === "Identifier" && getBinding(parent.id)?.reads) || [
        template,
      ]
    );
  };
  return [...templates]
    .filter((template) => findReferences(template).some(isInScriptElement))
    .map(({ start, end, quasis }): ScriptSource => {
      // Mask each substitution and replace each escaping backslash with a space, so that offsets are preserved.
      const parts = quasis.map((quasi, index) => {
        const substitutionMask = MASK_CHARACTER.repeat(
          (quasi.start ?? 0) - (quasis[index - 1]?.end ?? quasi.start ?? 0),
        );
        return substitutionMask + getSourceText(file, quasi).replace(/\\([`$\\])/g, " $1");
      });
      return {
        file,
        start: (start ?? 0) + 1,
        end: (end ?? 0) - 1,
        dialect: "javascript",
        effectiveText: parts.join(""),
      };
    });
}
