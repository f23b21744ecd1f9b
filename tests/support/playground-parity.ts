import { once } from "node:events";
import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { Script } from "node:vm";
import { listParameters } from "../../src/features/playground/agent/parameters.ts";
import { createDemoStore } from "../../src/features/playground/store/demo-store.ts";

/** Returns a sample value for every parameter of `schema`. */
export const createArguments = (schema) =>
  Object.fromEntries(
    listParameters(schema).map(({ name, sample, types: [type] }) => [
      name,
      sample ?? { integer: 1, number: 1, array: [], object: {} }[type] ?? "red",
    ]),
  );

function isClassicScript(code) {
  try {
    return Boolean(new Script(code));
  } catch {
    return false;
  }
}

/** Serves `text` as a standalone page, with the demo store's endpoints and no other playground code. */
export async function serveAsPage(text) {
  const scriptTag = `<script ${isClassicScript(text) ? "" : "type=module"} src=/_.js></script>`;
  const html = /^\s*</.test(text) ? text : `<!DOCTYPE html><body>${scriptTag}`;
  const store = createDemoStore();
  const server = createServer(async (request, response) => {
    const { status, contentType, body } =
      {
        "/": { status: 200, contentType: "text/html; charset=utf-8", body: html },
        "/_.js": { status: 200, contentType: "text/javascript; charset=utf-8", body: text },
      }[request.url] ??
      store.handleRequest({ method: request.method, url: `http://store${request.url}`, body: await readBody(request) });
    response.writeHead(status, { "Content-Type": contentType }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

/** Returns the tools that the browser lists for `page`. In the playground these are the proxies. */
export const listPageTools = (page) =>
  page.evaluate(async () =>
    (await document.modelContext.getTools())
      .filter(({ name }) => name !== "demo_search_form")
      .map(({ name, title, description, inputSchema, annotations }) => ({
        ...{ name, title, description, inputSchema, annotations },
        isForm: Boolean(document.querySelector(`form[toolname="${name}"]`)),
      })),
  );

/** Calls the tool `name`, and returns its result or the name of its rejection. */
export const callPageTool = (page, name, input) =>
  page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((candidate) => candidate.name === name);
      const result = await document.modelContext.executeTool(tool, input).catch((error) => `rejects: ${error.name}`);
      return result.replace(/[0-9a-f]{8}-[0-9a-f-]{27}/g, "UUID");
    },
    [name, input],
  );
