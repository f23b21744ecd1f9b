/** Prepends the site's base path to a root-relative `path`, such as `/manifest/`. */
export const toSitePath = (path: string): string => import.meta.env.BASE_URL + path.slice(1);
