import { PLAIN_HTTP_HOST } from "./browser.ts";

/** Opens `text`, which is HTML or a classic script, as a page. Returns a live array of its uncaught errors. */
export async function openSource(page, text, { headers = {}, secure = true } = {}) {
  const errors = [];
  const url = secure ? "http://localhost/" : `http://${PLAIN_HTTP_HOST}/`;
  const body = `<!DOCTYPE html>${text.startsWith("<") ? text : `<script>${text}</script>`}`;
  await page.unrouteAll();
  page.removeAllListeners("pageerror");
  page.on("pageerror", (error) => errors.push(error.message));
  await page.route("**", (route) => route.fulfill({ contentType: "text/html", headers, body }));
  await page.goto(url);
  return errors;
}

/** Lists the browser's tools. Forms register in order, so it waits for a sentinel form that it appends. */
export const listBrowserTools = (page) =>
  page.evaluate(async () => {
    const sentinelForm = document.createElement("form");
    sentinelForm.setAttribute("toolname", "last");
    sentinelForm.setAttribute("tooldescription", "Marks the end.");
    document.body.append(sentinelForm);
    let tools = [];
    do tools = await document.modelContext?.getTools?.().catch(() => undefined);
    while (tools && !tools.some(({ name }) => name === "last"));
    sentinelForm.remove();
    return (tools ?? [])
      .filter(({ name }) => name !== "last")
      .map(({ name, inputSchema, annotations }) => ({ name, inputSchema, annotations }));
  });

export const listBrowserToolNames = async (page) => (await listBrowserTools(page)).map(({ name }) => name);
