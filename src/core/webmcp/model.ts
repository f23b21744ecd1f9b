// Joins the IDL with what IDL lacks. Only the build and the tests load this, since it parses IDL and holds prose.
import { CHANGES } from "./changes.ts";
import { listDeclarations } from "./declarations.ts";
import { DOCUMENT_PAGES } from "./explanations/document.ts";
import { DRAFT_PAGES } from "./explanations/draft.ts";
import { FORM_PAGES } from "./explanations/form.ts";
import { NAVIGATOR_PAGES } from "./explanations/navigator.ts";
import type { IdlDeclaration } from "./idl.ts";
import type { ApiName, PageNotes } from "./page-notes.ts";

/** One definition or member of one API. */
export interface ApiEntry extends IdlDeclaration {
  api: ApiName;
  explanation: string;
  /** Empty for the subject of a page. */
  anchor: string;
  /** From the site's root, with the anchor. */
  path: string;
}

export interface ApiPage extends PageNotes {
  api: ApiName;
  path: string;
  subject: ApiEntry;
  /** The subject, then the other entries that the page documents. */
  entries: ApiEntry[];
}

export interface ApiModel {
  pages: ApiPage[];
  entries: ApiEntry[];
  declarations: Record<ApiName, IdlDeclaration[]>;
}

const PAGE_NOTES: Record<ApiName, PageNotes[]> = {
  document: DOCUMENT_PAGES,
  draft: DRAFT_PAGES,
  form: FORM_PAGES,
  navigator: NAVIGATOR_PAGES,
};

function findMismatches(api: ApiName, declarations: IdlDeclaration[]): string[] {
  const file = `src/core/webmcp/explanations/${api}.ts`;
  const pages = PAGE_NOTES[api];
  // A partial interface such as Window belongs to another specification. Only its members are ours to explain.
  const declared = declarations.filter(({ isPartial }) => !isPartial).map(({ id }) => id);
  const explained = pages.flatMap(({ members }) => Object.keys(members));
  const compare = (inIdl: string[], inNotes: string[]) => [
    ...inIdl
      .filter((id) => !inNotes.includes(id))
      .map((id) => `${id} is in the IDL, but has no explanation in ${file}.`),
    ...inNotes.filter((id) => !inIdl.includes(id)).map((id) => `${id} is explained in ${file}, but is not in the IDL.`),
  ];
  const parameterMismatches = pages.flatMap(({ members, parameters = {} }) => {
    const subject = declarations.find(({ id }) => id === Object.keys(members)[0]);
    if (!subject?.parameters) return [];
    const describe = (name: string) => `The parameter ${name} of ${subject.id}`;
    return compare(
      subject.parameters.map(({ name }) => describe(name)),
      Object.keys(parameters).map(describe),
    );
  });
  const undated = api === "draft" ? declared.filter((id) => !CHANGES.some(({ added }) => added?.includes(id))) : [];
  return [
    ...compare(declared, explained),
    ...parameterMismatches,
    ...undated.map((id) => `${id} is in the IDL, but no change in src/core/webmcp/changes.ts adds it.`),
  ];
}

function createPage(api: ApiName, notes: PageNotes, declarations: IdlDeclaration[]): ApiPage {
  const path = `/reference/api/${notes.slug}/`;
  const anchors = new Set<string>();
  const entries = Object.entries(notes.members).map(([id, explanation], index): ApiEntry => {
    const declaration = declarations.find((candidate) => candidate.id === id) as IdlDeclaration;
    const shortAnchor = declaration.name.toLowerCase().replace(":", "");
    const needsOwner = declaration.kind === "enum-value" || anchors.has(shortAnchor);
    const anchor = index === 0 ? "" : needsOwner ? `${declaration.owner.toLowerCase()}-${shortAnchor}` : shortAnchor;
    anchors.add(anchor);
    return { ...declaration, api, explanation, anchor, path: anchor ? `${path}#${anchor}` : path };
  });
  return { ...notes, api, path, subject: entries[0] as ApiEntry, entries };
}

/** Throws, naming each member, if the IDL and the explanations or the history disagree. */
export function createApiModel(draftIdl: string): ApiModel {
  const declarations = listDeclarations(draftIdl);
  const apis = Object.keys(PAGE_NOTES) as ApiName[];
  const mismatches = apis.flatMap((api) => findMismatches(api, declarations[api]));
  if (mismatches.length) throw new Error(`The API model does not match the IDL.\n${mismatches.join("\n")}`);
  const pages = apis.flatMap((api) => PAGE_NOTES[api].map((notes) => createPage(api, notes, declarations[api])));
  return { pages, entries: pages.flatMap(({ entries }) => entries), declarations };
}
