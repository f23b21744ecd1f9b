import { getChildNode, isObject, type JsonNode, type JsonObject } from "../json/value.ts";
import type { AliasResolution, Shape, ShapeField } from "./shapes.ts";

/** A key that is used instead of a field's name: a misspelling, or a synonym from another dialect. */
export interface FieldAlias {
  shape: Shape;
  field: ShapeField;
  node: JsonNode;
  resolution: AliasResolution;
  /** True if this is the only alias that is equivalent to the field. */
  isCertain: boolean;
}

export interface FieldMatch {
  owner: JsonNode<JsonObject>;
  shape: Shape;
  field: ShapeField;
  /** The value under the field's name. */
  node: JsonNode | undefined;
  /** The most likely alias. Set only if `node` is undefined. */
  alias: FieldAlias | undefined;
}

/** Accepts a number as `version`, which is then checked as a semantic version. */
export function hasFieldType(value: unknown, { name, type }: ShapeField): boolean {
  if (type === "string") return typeof value === "string" || (name === "version" && typeof value === "number");
  return type === "array" ? Array.isArray(value) : isObject(value);
}

export const isBlankField = (value: unknown, { type }: ShapeField): boolean =>
  type === "string" && typeof value === "string" && value.trim() === "";

function findFieldAlias(owner: JsonNode<JsonObject>, shape: Shape, field: ShapeField): FieldAlias | undefined {
  const keys = shape.findAliases(owner.value, field.name);
  if (keys.length === 0) return undefined;
  const aliases = keys.map((key): FieldAlias => {
    const node = getChildNode(owner, key);
    const isEquivalent = hasFieldType(node.value, field);
    const resolution = field.resolveAlias?.(node) ?? { code: isEquivalent ? "sameType" : "otherType", isEquivalent };
    return { shape, field, node, resolution, isCertain: false };
  });
  const [equivalentAlias, otherAlias] = aliases.filter(({ resolution }) => resolution.isEquivalent);
  if (equivalentAlias) equivalentAlias.isCertain = !otherAlias;
  return equivalentAlias ?? aliases[0];
}

export function matchField(owner: JsonNode<JsonObject>, shape: Shape, field: ShapeField): FieldMatch {
  const child = getChildNode(owner, field.name);
  const node = child.value === undefined ? undefined : child;
  return { owner, shape, field, node, alias: node ? undefined : findFieldAlias(owner, shape, field) };
}

/** Returns a non-blank value of the field's type. That of a required field may be under an alias, so that one run reports all errors. */
export function getUsableNode({ field, node, alias }: FieldMatch): JsonNode | undefined {
  const isAliasUsable = field.required && alias?.resolution.isEquivalent && !alias.resolution.transform;
  const candidate = isAliasUsable ? alias.node : node;
  return candidate && hasFieldType(candidate.value, field) && !isBlankField(candidate.value, field)
    ? candidate
    : undefined;
}
