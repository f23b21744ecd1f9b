import type { ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import type { IdlDeclaration } from "../../core/webmcp/idl.ts";
import type { ApiPage } from "../../core/webmcp/model.ts";
import type { ApiName } from "../../core/webmcp/page-notes.ts";
import { API_MODEL } from "../../render/api-model.ts";
import { toSitePath } from "../../ui/site-path.ts";

const WEB_IDL = "https://webidl.spec.whatwg.org/#idl-";
const DOM = "https://dom.spec.whatwg.org/#";
const HTML = "https://html.spec.whatwg.org/multipage/";
const MAX_LINE_LENGTH = 72;

const PLATFORM_TYPE_URLS = new Map([
  ...["any", "boolean", "DOMException", "DOMString", "object", "sequence", "undefined", "USVString"].map(
    (type) => [type, WEB_IDL + type] as const,
  ),
  ["FrozenArray", `${WEB_IDL}frozen-array`],
  ["Promise", `${WEB_IDL}promise`],
  ["AbortSignal", `${DOM}abortsignal`],
  ["Document", `${DOM}document`],
  ["Event", `${DOM}event`],
  ["EventInit", `${DOM}dictdef-eventinit`],
  ["EventTarget", `${DOM}eventtarget`],
  ["EventHandler", `${HTML}webappapis.html#eventhandler`],
  ["Navigator", `${HTML}system-state.html#navigator`],
  ["SubmitEvent", `${HTML}form-control-infrastructure.html#submitevent`],
  ["Window", `${HTML}nav-history-apis.html#window`],
  ["WindowProxy", `${HTML}nav-history-apis.html#windowproxy`],
]);

function findTypeUrl(type: string, api: ApiName): string | undefined {
  const entries = API_MODEL.entries.filter(({ id }) => id === type);
  // Firefox's prototype shares its descriptor with Chrome's API.
  const entry = entries.find((candidate) => candidate.api === api) ?? entries[0];
  return entry ? toSitePath(entry.path) : PLATFORM_TYPE_URLS.get(type);
}

/** IDL text as HTML, with each type linked to its definition. */
export function linkTypes(idl: string, api: ApiName): string {
  // Strings and extended attributes are single tokens, so that nothing inside them is linked.
  const nodes = idl.split(/("[^"]*"|\[\w[^\]]*\]|\w+)/).map((value): ElementContent => {
    const href = findTypeUrl(value, api);
    const text = { type: "text", value } as const;
    return href ? { type: "element", tagName: "a", properties: { href }, children: [text] } : text;
  });
  return toHtml(nodes);
}

/** Puts each parameter of a long signature on its own line. */
const wrapSignature = (signature: string, indent: string) =>
  signature.length > MAX_LINE_LENGTH && signature.includes("(")
    ? indent + signature.replace(/\((?!\))|, /g, (separator) => `${separator.trim()}\n${indent}    `)
    : indent + signature;

function formatDefinition(definition: IdlDeclaration, members: IdlDeclaration[]): string {
  if (definition.kind === "callback") return wrapSignature(definition.signature, "");
  const header = definition.signature.replace("] ", "]\n");
  const lines = members.map(({ signature }) => wrapSignature(signature, "  "));
  return `${header} {\n${lines.join(definition.kind === "enum" ? ",\n" : "\n")}\n};`;
}

/** The IDL of a page: each of its definitions in full, and each of its other members inside the owner's braces. */
export function formatPageIdl({ api, entries }: ApiPage): string {
  const declarations = API_MODEL.declarations[api].filter(({ signature }) => signature);
  const isOnPage = (id: string) => entries.some((entry) => entry.id === id);
  return [...new Set(entries.map(({ owner }) => owner))]
    .flatMap((owner) => {
      const [definition, ...members] = declarations.filter((declaration) => declaration.owner === owner);
      return definition
        ? formatDefinition(
            definition,
            members.filter(({ id }) => isOnPage(owner) || isOnPage(id)),
          )
        : [];
    })
    .join("\n\n");
}
