/** Contains the home page and all tabs. One file needs fewer requests, and compresses better. */
export const TAB_CONTENTS_PATH = "/tabs.json";

/** The file in each reading page's directory that is prefetched for client-side navigation. */
export const PAGE_CONTENT_FILE = "content.json";

/** The page-specific parts of a reading page. */
export interface PageContent {
  /** Relative to the site root. */
  path: string;
  /** A hash of the shared styles and script, used to reject content from another deployment. */
  build: string;
  title: string;
  /** The HTML of the elements with `data-page`: head tags and the sidebar. */
  head: string;
  main: string;
  /** Page-specific CSS, in addition to the shared stylesheet. */
  styles: string;
}
