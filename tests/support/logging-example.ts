import { once } from "node:events";
import { createServer } from "node:http";

/** The text of each `// Logs: …` comment, in order. */
export const listExpectedLogs = (code) => [...code.matchAll(/\/\/ Logs: (.*)/g)].map(([, text]) => text.trim());

/** Serves `code` as the module script of a page, which sets `window.isFinished` when the module ends. */
export async function serveExample(code, markup = "") {
  const html = `<!DOCTYPE html><html lang="en">${markup}<body><script type="module">${code}\nwindow.isFinished = true;</script>`;
  const server = createServer(({ url }, response) => {
    if (url === "/settings.json") response.setHeader("Content-Type", "application/json").end('{"currency":"EUR"}');
    else response.setHeader("Content-Type", "text/html; charset=utf-8").end(html);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    async [Symbol.asyncDispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
}
