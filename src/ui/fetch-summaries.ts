import { SUMMARIES_PATH } from "../core/search/quick-index.ts";
import { toSitePath } from "./site-path.ts";

/** Resolves to an empty object on failure, since hits are usable without summaries. */
export const fetchSummaries = (): Promise<Record<string, string>> =>
  fetch(toSitePath(SUMMARIES_PATH), { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => ({}));
