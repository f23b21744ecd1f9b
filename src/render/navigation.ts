// The navigation tree. The sidebar, the previous and next links, the index and the sections of llms.txt come from it.
import { TOPICS } from "../core/diagnostics/diagnostic.ts";
import { toSitePath } from "../ui/site-path.ts";
import { listApiGroups } from "./api-navigation.ts";
import { listPages } from "./content-pages.ts";
import { listRules, RULES_INDEX } from "./rule-pages.ts";

export interface NavigationPage {
  title: string;
  /** The sidebar's text. */
  label: string;
  /** From the site's root, without the base path. */
  path: string;
  description: string;
  children: NavigationNode[];
}

/** Has no page of its own, and at least one child. */
export interface NavigationGroup {
  label: string;
  /** The sidebar lists its children even if the current page is not among them. */
  isAlwaysExpanded?: boolean;
  children: NavigationNode[];
}

export type NavigationNode = NavigationPage | NavigationGroup;

type PageSummary = Pick<NavigationPage, "title" | "path" | "description"> & { label?: string };

export const REFERENCE_PATH = "/reference/";
const API_PATH = "/reference/api/";
const CLI_PATH = "/reference/command/";
/** Listed ahead of the interfaces. Every other page of content/reference is a guide. */
const API_GUIDE_PATHS = ["/reference/migration/", "/reference/changes/"];

export const isPage = (node: NavigationNode): node is NavigationPage => "path" in node;

/** The pages of `nodes` and their descendants, in reading order. */
export const flattenPages = (nodes: NavigationNode[]): NavigationPage[] =>
  nodes.flatMap((node) => [...(isPage(node) ? [node] : []), ...flattenPages(node.children)]);

function createPageNode(page: PageSummary, children: NavigationNode[] = []): NavigationPage {
  const { title, label = title, path, description } = page;
  return { title, label, path, description, children };
}

/** Each subdirectory of `directoryPath` is a group, headed by its index page if it has one. */
function groupByDirectory(pages: PageSummary[], directoryPath: string): NavigationNode[] {
  const pagesByName = Map.groupBy(pages, ({ path }) => path.slice(directoryPath.length).split("/")[0] ?? "");
  return [...pagesByName].map(([name, members]) => {
    const path = `${directoryPath}${name}/`;
    const indexPage = members.find((page) => page.path === path);
    const descendants = members.filter((page) => page !== indexPage);
    const children = groupByDirectory(descendants, path);
    const label = name.replace(/[-_]/g, " ").replace(/^./u, (letter) => letter.toUpperCase());
    return indexPage ? createPageNode(indexPage, children) : { label, children };
  });
}

function createApiGroups(): NavigationGroup[] {
  return listApiGroups().map(({ title, pages }) => ({
    label: title,
    isAlwaysExpanded: true,
    children: pages.map((page) =>
      createPageNode(
        page,
        page.children.map((member) => createPageNode(member)),
      ),
    ),
  }));
}

function createRuleGroups(): NavigationGroup[] {
  const rules = listRules();
  return TOPICS.map((label) => ({
    label,
    children: rules.filter(({ topic }) => topic === label).map((rule) => createPageNode({ ...rule, label: rule.id })),
  }));
}

async function buildSections(): Promise<NavigationNode[]> {
  const pages = await listPages("reference");
  const findPages = (paths: string[]) => paths.flatMap((path) => pages.filter((page) => page.path === path));
  const createSection = (label: string, path: string, children: NavigationNode[]): NavigationNode => {
    const [page] = findPages([path]);
    return page ? createPageNode({ ...page, label }, children) : { label, children };
  };
  const guides = pages.filter(({ path }) => ![API_PATH, CLI_PATH, ...API_GUIDE_PATHS].includes(path));
  const apiGuides = findPages(API_GUIDE_PATHS).map((page) => createPageNode(page));
  return [
    { label: "Guides", children: groupByDirectory(guides, REFERENCE_PATH) },
    createSection("API", API_PATH, [...apiGuides, ...createApiGroups()]),
    createSection("CLI", CLI_PATH, []),
    createPageNode({ ...RULES_INDEX, label: "Rules" }, createRuleGroups()),
  ].filter((section) => flattenPages([section]).length);
}

let cachedSections: Promise<NavigationNode[]> | undefined;

/** The top level of the tree. The development server rebuilds it for each page, since content changes there. */
export function getSections(): Promise<NavigationNode[]> {
  if (import.meta.env.DEV || !cachedSections) cachedSections = buildSections();
  return cachedSections;
}

export const isCurrentPath = (path: string, url: URL): boolean =>
  decodeURI(toSitePath(path)) === decodeURI(url.pathname);

/** The nodes from one of `nodes` down to the page at `url`. Empty if that page is not in the tree. */
export function findTrail(nodes: NavigationNode[], url: URL): NavigationNode[] {
  for (const node of nodes) {
    const rest = findTrail(node.children, url);
    if (rest.length || (isPage(node) && isCurrentPath(node.path, url))) return [node, ...rest];
  }
  return [];
}

/** The reading order is the five tabs, then the tree. The home page leads to the first tab. */
export async function findAdjacentPages(url: URL) {
  const pages = [...(await listPages("spec")), ...flattenPages(await getSections())];
  const index = pages.findIndex(({ path }) => isCurrentPath(path, url));
  if (index < 0 && !isCurrentPath("/", url)) throw new Error(`${url.pathname} is not in the navigation tree`);
  return { previous: pages[index - 1], next: pages[index + 1] };
}
