import { listFormerIds } from "../../core/webmcp/history.ts";
import type { ApiEntry } from "../../core/webmcp/model.ts";
import { listNames } from "../../core/webmcp/names.ts";
import type { ApiName } from "../../core/webmcp/page-notes.ts";
import { API_MODEL } from "../../render/api-model.ts";

/** Where APIs share a name, the one that works in Chrome today comes first. */
const NAME_RANKS: Record<ApiName, number> = { document: 0, form: 0, draft: 1, navigator: 2 };

/** The attributes that make an element the first search hit for an entry's present and former names. */
export function getSearchAttributes(entry: ApiEntry) {
  const formerNames = listFormerIds(entry, API_MODEL).flatMap((id) => [id, id.slice(id.indexOf(".") + 1)]);
  const names = [...new Set([...listNames(entry), ...formerNames])];
  return names.length ? { "data-names": names.join(" "), "data-name-rank": NAME_RANKS[entry.api] } : {};
}
