import { type FormControl, type PageElement, type PageForm, UNKNOWN } from "../../page/description.ts";
import { addToMultimap } from "../multimap.ts";
import { getSourceLocation, type SourceFile } from "../source-text.ts";
import type { Tag } from "./tag.ts";

export interface FormContext {
  file: SourceFile;
  /** The `scope` of a form that is rendered unconditionally. */
  rootScope: string;
  styles: string[];
  /** Names of the attributes that a script may set or remove at run time. */
  mutableAttributes: Set<string>;
}

const CONTROL_TAGS = new Set(["input", "select", "textarea", "button"]);
const OFF_SCREEN_STYLE = /(left|top|right|text-?indent)\s*:\s*-\d{3,}/i;
const INVISIBLE_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|(opacity|height)\s*:\s*0(?![.\d])/i;
const HIDING_CLASS = /(^|\s)(hidden|d-none|invisible|sr-only|visually-hidden)(\s|$)/;
const SPAM_TRAP_CLASS = /honey-?_?pot|(^|\s)(hp|ohnohoney)([\s_-]|$)|-left-\[\d{3,}|left-\[-\d{3,}/i;
const SPAM_TRAP_NAME = /^_?(website|web|url|homepage|fax|hp)([_-]|$)/i;

export function describeForms(tags: Tag[], context: FormContext): PageForm[] {
  const isForm = ({ name, isComponent }: Tag) => name === "form" && !isComponent;
  const toolTags = tags.filter((tag) =>
    isForm(tag) ? Object.keys(tag.attributes).some((name) => /^(data-)?tool/.test(name)) : isToolCandidate(tag),
  );
  if (toolTags.length === 0) return [];
  const toolTagsById = new Map(toolTags.map((tag) => [tag.attributes.id, tag]));
  const toolTagSet = new Set(toolTags);

  const tagsByForm = new Map<Tag, Tag[]>();
  const labelTargets = new Set<Tag | string>();
  for (const tag of tags) {
    const owner =
      tag.attributes.form === undefined
        ? getAncestors(tag).find((ancestor) => toolTagSet.has(ancestor) || isForm(ancestor))
        : toolTagsById.get(tag.attributes.form);
    if (owner) addToMultimap(tagsByForm, owner, tag);
    if (!tag.hasText && !tag.isComponent) continue;
    for (const label of [tag, ...getAncestors(tag)]) {
      // The text inside a control, such as the options of a `select`, is not part of its label.
      if (CONTROL_TAGS.has(label.name) && !label.isComponent) break;
      if (label.name === "label" || label.isComponent) labelTargets.add(label.attributes.for ?? label);
    }
  }
  const getStyle = createStyleLookup(context.styles);

  function toControl(tag: Tag, form: Tag): FormControl {
    const ancestors = getAncestors(tag);
    const wrappers = ancestors.slice(0, Math.max(0, ancestors.indexOf(form)));
    const { id } = tag.attributes;
    const hasLabel =
      wrappers.some((wrapper) => labelTargets.has(wrapper) || wrapper.isComponent) ||
      (id !== undefined && (labelTargets.has(id) || labelTargets.has(UNKNOWN) || id === UNKNOWN));
    const element = toElement(tag, context.file);
    if (
      "disabled" in element.attributes &&
      context.mutableAttributes.has("disabled") &&
      /^(button|submit)$/.test(tag.attributes.type ?? tag.name)
    ) {
      element.attributes.disabled = UNKNOWN;
    }
    if (context.mutableAttributes.has("toolparamdescription")) element.attributes.toolparamdescription ??= UNKNOWN;
    const fieldsets = wrappers.filter(({ name }) => name === "fieldset");
    if (fieldsets.some(({ attributes }) => attributes.disabled === ""))
      element.attributes.disabled ??= context.mutableAttributes.has("disabled") ? UNKNOWN : "";
    return {
      ...element,
      isConditional: tag.isConditional,
      label: hasLabel ? UNKNOWN : "",
      groupDescription: fieldsets[0]?.attributes.toolparamdescription,
      isVisuallyHidden: isSpamTrap(tag, [tag, ...wrappers], getStyle),
    };
  }

  return toolTags.map((tag) => {
    const ownedTags = tagsByForm.get(tag) ?? [];
    const element = toElement(tag, context.file);
    for (const name of ["toolname", "tooldescription", "toolautosubmit"]) {
      if (context.mutableAttributes.has(name)) element.attributes[name] ??= UNKNOWN;
    }
    return {
      ...element,
      tag: tag.isComponent ? "form" : tag.name,
      scope: tag.isConditional ? undefined : [context.rootScope],
      controls: ownedTags
        .filter(({ name, isComponent }) => CONTROL_TAGS.has(name) && !isComponent)
        .map((control) => toControl(control, tag)),
      isPartial: [tag, ...ownedTags].some(({ isComponent, hasCode }) => isComponent || hasCode),
    };
  });
}

/** A component named like a form, with both attributes, is assumed to forward them to a `form` element. */
function isToolCandidate({ name, isComponent, attributes }: Tag): boolean {
  return "toolname" in attributes && (!isComponent || (/form$/.test(name) && "tooldescription" in attributes));
}

function getAncestors(tag: Tag): Tag[] {
  const tags: Tag[] = [];
  for (let ancestor = tag.parent; ancestor; ancestor = ancestor.parent) tags.push(ancestor);
  return tags;
}

function toElement(tag: Tag, file: SourceFile): PageElement {
  const attributeLocations = Object.fromEntries(
    Object.entries(tag.attributeNameRanges).map(([name, range]) => [name, getSourceLocation(file, range)]),
  );
  return {
    tag: tag.name,
    location: getSourceLocation(file, tag),
    attributes: { ...tag.attributes },
    attributeLocations,
  };
}

/** Returns a lookup for a tag's CSS declarations, from its `style` and the rules that select its id or a class. */
function createStyleLookup(styles: string[]): (tag: Tag) => string {
  const declarationsBySelector = new Map<string, string[]>();
  for (const rule of styles.join("}").split("}")) {
    const [declarations = "", selectors = ""] = rule.split("{").reverse();
    for (const selector of selectors.split(",")) addToMultimap(declarationsBySelector, selector.trim(), declarations);
  }
  return ({ attributes: { id, style = "", class: classes = "" } }) =>
    [
      style,
      ...[`#${id}`, ...classes.split(/\s+/).map((name) => `.${name}`)].flatMap(
        (selector) => declarationsBySelector.get(selector) ?? [],
      ),
    ].join(";");
}

/** Whether a control is a spam trap. Ordinary fields can be hidden too, so a hidden field needs a second indicator. */
function isSpamTrap(
  { name: tagName, attributes: { type = "text", name = "", tabindex, autocomplete } }: Tag,
  tagAndWrappers: Tag[],
  getStyle: (tag: Tag) => string,
): boolean {
  if (tagName === "select" || !/^(text|email|url|tel)$/i.test(type)) return false;
  if (
    tagAndWrappers.some(
      (tag) => OFF_SCREEN_STYLE.test(getStyle(tag)) || SPAM_TRAP_CLASS.test(tag.attributes.class ?? ""),
    )
  )
    return true;
  const isHidden = (tag: Tag) =>
    INVISIBLE_STYLE.test(getStyle(tag)) || "hidden" in tag.attributes || HIDING_CLASS.test(tag.attributes.class ?? "");
  const isAriaHidden = tagAndWrappers.some(({ attributes }) => attributes["aria-hidden"] === "true");
  if (!tagAndWrappers.some(isHidden)) return isAriaHidden && tabindex === "-1";
  return (
    tabindex === "-1" ||
    SPAM_TRAP_NAME.test(name) ||
    (isHidden(tagAndWrappers[0] as Tag) && (isAriaHidden || autocomplete === "off"))
  );
}
