import {
  type Argument,
  type IDLInterfaceMemberType,
  type IDLRootType,
  type IDLTypeDescription,
  parse,
  type ValueDescription,
  write,
} from "webidl2";
import type { MemberId } from "./changes.ts";

export interface IdlParameter {
  name: string;
  type: string;
  isRequired: boolean;
  defaultValue: string | undefined;
}

/** A definition such as an interface, or one of its members. */
export interface IdlDeclaration {
  id: MemberId;
  /** The definition's name. A definition is its own owner. */
  owner: string;
  name: string;
  /** webidl2's node type: `interface`, `dictionary`, `enum`, `callback`, `operation`, `attribute`, `field` and so on. */
  kind: string;
  /** The IDL on one line. For a definition with members, the text before its opening brace. */
  signature: string;
  isPartial?: boolean;
  /** The type of a value, or the return type. */
  type?: string;
  isRequired?: boolean;
  defaultValue?: string | undefined;
  parameters?: IdlParameter[];
}

/** The fields that the node types of webidl2 have between them. */
interface IdlNode {
  type: string | null;
  name?: string | null;
  value?: unknown;
  partial?: boolean;
  required?: boolean;
  default?: ValueDescription | null;
  idlType?: IDLTypeDescription | null;
  arguments?: Argument[];
  members?: IDLInterfaceMemberType[];
  values?: IdlNode[];
}

/** Comments and line breaks become one space, so that reformatting the IDL changes no signature. */
const formatNode = (node: IdlNode | IDLTypeDescription): string =>
  write([node as IDLRootType], { templates: { trivia: (text) => (text ? " " : "") } })
    .trim()
    .replace(/,$/, "")
    .replace(/(?<=[(<[]) | (?=[)>\],;])/g, "");

function formatDefault(value: ValueDescription | null | undefined): string | undefined {
  if (!value) return undefined;
  if (value.type === "dictionary") return "{}";
  if (value.type === "sequence") return "[]";
  if (value.type === "string") return JSON.stringify(value.value);
  return "value" in value ? String(value.value) : value.type;
}

function toDeclaration(node: IdlNode, owner: string, name: string, id: MemberId): IdlDeclaration {
  const hasBody = Boolean(node.members ?? node.values);
  return {
    id,
    owner,
    name,
    kind: node.type ?? "",
    signature: hasBody ? formatNode(node).replace(/ ?\{.*/, "") : formatNode(node),
    isPartial: node.partial ?? false,
    isRequired: node.required ?? false,
    defaultValue: formatDefault(node.default),
    ...(node.idlType && { type: formatNode(node.idlType) }),
    ...(node.arguments && {
      parameters: node.arguments.map((argument) => ({
        name: argument.name,
        type: formatNode(argument.idlType),
        isRequired: !argument.optional,
        defaultValue: formatDefault(argument.default),
      })),
    }),
  };
}

/** Lists each definition in `idl`, followed by its members. Throws on a syntax error. */
export function parseIdl(idl: string): IdlDeclaration[] {
  return (parse(idl) as IdlNode[]).flatMap((definition) => {
    // An `includes` statement has no name.
    const owner = definition.name || formatNode(definition);
    const members = ((definition.members ?? definition.values ?? []) as IdlNode[]).map((member) => {
      // Constructors, iterables and the like have no name, and an enum value is its own.
      const name = member.name || String(member.type === "enum-value" ? member.value : member.type);
      return toDeclaration(member, owner, name, `${owner}.${name}`);
    });
    return [toDeclaration(definition, owner, owner, owner), ...members];
  });
}
