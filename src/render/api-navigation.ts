import type { ApiPage } from "../core/webmcp/model.ts";
import { API_MODEL, API_TITLES } from "./api-model.ts";

/** The subject's explanation as plain text, for the page's lead and for lists of pages. */
export const getPageDescription = ({ subject }: ApiPage): string => subject.explanation.replaceAll("`", "");

const toLink = (page: ApiPage) => ({
  title: page.title,
  label: page.label ?? page.title,
  path: page.path,
  description: getPageDescription(page),
});

/** The generated pages, grouped by API and then by interface. */
export function listApiGroups() {
  return Object.entries(API_TITLES).map(([api, title]) => ({
    title,
    pages: API_MODEL.pages
      .filter((page) => page.api === api && !page.slug.includes("/"))
      .map((page) => ({
        ...toLink(page),
        children: API_MODEL.pages.filter(({ slug }) => slug.startsWith(`${page.slug}/`)).map(toLink),
      })),
  }));
}
