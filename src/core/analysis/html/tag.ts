import type * as t from "@babel/types";

/**
 * An element of HTML, a component template or JSX, reduced to what form analysis needs. Its range is the start tag's.
 */
export interface Tag extends Pick<t.Node, "start" | "end"> {
  /** In lower case. */
  name: string;
  /** It is a framework component or a custom element, so the rendered markup is unknown. */
  isComponent: boolean;
  attributes: Record<string, string>;
  /** The range of each attribute's name. */
  attributeNameRanges: Record<string, Pick<t.Node, "start" | "end">>;
  parent: Tag | undefined;
  hasText: boolean;
  /** It contains an expression or a template tag that may render more elements. */
  hasCode: boolean;
  /** It is rendered conditionally, so it may not exist at the same time as other elements. */
  isConditional: boolean;
}
