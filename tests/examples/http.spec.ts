import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { getExamplePath, readExample } from "../support/examples.ts";
import { canSkipExecutable } from "../support/web-servers.ts";
import { expect, test } from "./fixtures.ts";

function parseMessage(text) {
  const [head, ...body] = text.trim().split(/\r?\n\r?\n/);
  const [startLine, ...lines] = head.split(/\r?\n/);
  const headers = lines.map((line) => line.match(/^(.+?): (.*)/)).map(([, name, value]) => [name.toLowerCase(), value]);
  return { startLine, headers: Object.fromEntries(headers), body: body.join("\n\n") };
}

const readExchange = (name) =>
  readExample(name)
    .split(/^(?=HTTP\/1\.1 )/m)
    .map(parseMessage);

/** Runs the script unchanged. A .curlrc redirects port 3000 to `store`. */
async function runScript(name, store) {
  const script = getExamplePath(name);
  test.skip(canSkipExecutable("sh"));
  const home = test.info().outputPath("curl");
  mkdirSync(home, { recursive: true });
  writeFileSync(`${home}/.curlrc`, `connect-to = "localhost:3000:${new URL(store.url).host}"\n`);
  const env = { PATH: process.env.PATH, CURL_HOME: home, API_KEY: store.apiKey };
  return (await promisify(execFile)("sh", [script], { env })).stdout;
}

for (const name of ["http/search.http", "http/failure.http", "http/preflight.http"]) {
  test(`${name} matches the store's response`, async ({ store }) => {
    const [exampleRequest, expectedResponse] = readExchange(name);
    const [method, path] = exampleRequest.startLine.split(" ");
    if (exampleRequest.headers["x-api-key"] === "YOUR_KEY") exampleRequest.headers["x-api-key"] = store.apiKey;
    const [response] = await once(
      request(store.url + path, { method, headers: exampleRequest.headers }).end(exampleRequest.body),
      "response",
    );

    expect(`HTTP/${response.httpVersion} ${response.statusCode} ${response.statusMessage}`).toBe(
      expectedResponse.startLine,
    );
    expect(response.headers).toMatchObject(expectedResponse.headers);
    if (expectedResponse.body) expect(await json(response)).toEqual(JSON.parse(expectedResponse.body));
  });
}

test("discover.sh prints the headers in discover.http, then the manifest", async ({ store }) => {
  const output = parseMessage(await runScript("http/discover.sh", store));
  const { startLine, headers } = parseMessage(readExample("http/discover.http"));
  expect(output).toMatchObject({ startLine, headers, body: readExample("store/mcp.json").trim() });
});

test("search.sh prints the response in search.http", async ({ store }) => {
  const [, expectedResponse] = readExchange("http/search.http");
  expect(JSON.parse(await runScript("http/search.sh", store))).toEqual(JSON.parse(expectedResponse.body));
});
