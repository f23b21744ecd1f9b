import { QUICK_INDEX_PATH, type QuickIndex } from "../core/search/quick-index.ts";
import { toSitePath } from "./site-path.ts";

/** Always revalidates, so that the index is never stale after a deployment, regardless of the host's cache headers. */
export async function fetchQuickIndex(): Promise<QuickIndex> {
  return (await fetch(toSitePath(QUICK_INDEX_PATH), { cache: "no-cache" })).json();
}
