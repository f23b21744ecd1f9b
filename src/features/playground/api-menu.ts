import { getElementById } from "../../ui/dom.ts";
import { APIS, type ApiId } from "./apis.ts";

/** Connects the API menu to the `api` query parameter, so that a link or a reload selects the same API. */
export function createApiMenu(onChange: () => void) {
  const menu = getElementById<HTMLSelectElement>("api-menu");
  const notice = getElementById("api-note");
  const getApi = () => menu.value as ApiId;

  const requestedApi = new URL(location.href).searchParams.get("api");
  if (requestedApi && Object.hasOwn(APIS, requestedApi)) menu.value = requestedApi;
  else if (requestedApi) {
    notice.textContent = `There is no API named ${requestedApi}. The values of api are ${Object.keys(APIS).join(", ")}.`;
  }

  menu.addEventListener("change", () => {
    const url = new URL(location.href);
    if (getApi() === "chrome") url.searchParams.delete("api");
    else url.searchParams.set("api", getApi());
    history.replaceState(null, "", url);
    notice.textContent = "";
    onChange();
  });
  return getApi;
}
