import querystring from "node:querystring";

export interface SiteUrl {
  /** Absent when the site should work on any origin. */
  origin: string | undefined;
  /** Starts and ends with a slash. */
  base: string;
}

/** Other characters have a special meaning in HTML, JavaScript or a web server's configuration. */
const PORTABLE_HOST = /^[\w.:[\]-]+$/;
const PORTABLE_BASE = /^\/([\p{L}\p{N} ._~@+-]+\/)*$/u;

export function readSiteUrl(siteUrl = process.env.SITE_URL): SiteUrl {
  if (!siteUrl) return { origin: undefined, base: "/" };
  const url = URL.canParse(siteUrl) && new URL(siteUrl);
  if (!url || !/^https?:$/.test(url.protocol) || !PORTABLE_HOST.test(url.host) || url.search || url.hash) {
    throw new Error(`SITE_URL must look like https://example.com/ or https://example.com/docs/, but it is ${siteUrl}`);
  }
  if (url.username || url.password) throw new Error("SITE_URL must not contain a user name or password.");
  const base = url.pathname.replace(/\/*$/, "/");
  if (/%2f/i.test(base) || !PORTABLE_BASE.test(querystring.unescape(base))) {
    throw new Error(
      `The path segments in SITE_URL may contain only letters, digits, spaces and ._~@+-, but its path is ${base}`,
    );
  }
  return { origin: url.origin, base };
}
