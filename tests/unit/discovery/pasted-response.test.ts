import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { getResponseBody } from "../../../src/core/discovery/curl-output.ts";
import { fixManifestOrResponse, isCurlOutput, lintManifestOrResponse } from "../../../src/core/linter/lint-response.ts";

const BODY = readFileSync("content/examples/store/mcp.json", "utf8");
const HEAD = "HTTP/1.1 200 OK\nContent-Type: application/json\nAccess-Control-Allow-Origin: *\n\n";
const FILE = "shop.example/.well-known/mcp.json";
const VERBOSE = `${"* TLSv1.3 (IN), TLS handshake\n{ [25 bytes data]\n".repeat(99)}> GET / HTTP/1.1\n>\n${HEAD.replace(/.*\n/g, "< $&")}`;
const getRuleIds = (text) => lintManifestOrResponse(text).findings.map(({ rule }) => rule);

const OUTPUT_FORMATS = {
  "HTTP/1.1": (body) => HEAD + body,
  "HTTP/2": (body) => HEAD.toLowerCase().replace("http/1.1 200 ok", "HTTP/2 200 ") + body,
  "CRLF and a BOM": (body) => `\uFEFF${HEAD}${body}`.replaceAll("\n", "\r\n"),
  "CR alone": (body) => (HEAD + body).replaceAll("\n", "\r"),
  "100 Continue": (body) => `HTTP/1.1 100 Continue\n\n${HEAD}${body}`,
  "a proxy's CONNECT response": (body) => `HTTP/1.1 200 Connection established\n\n${HEAD}${body}`,
  "a redirect to HTTPS": (body) =>
    `$ curl -iL http://${FILE}\nHTTP/1.1 308\nLocation: https://${FILE}\n\n${HEAD}${body}`,
  "prompts on both sides": (body) => `[me@box ~]$ curl -i 'https://${FILE}'\n${HEAD}${body.trim()}[me@box ~]$ `,
  "zsh's end mark": (body) => `${HEAD}${body.trim()}%\n`,
  "a progress meter": (body) => `  % Total    % Received\n\r100  1k  100  1k\n${HEAD}${body}`,
  "an indent": (body) => (HEAD + body).replace(/^/gm, "    "),
  "a prompt with a command after it": (body) => `${HEAD}${body.trim()}me@box:~$ ls -l\n`,
  "a prompt that ends in a directory": (body) => `${HEAD}${body}➜  shop git:(main) ✗ `,
  "a prompt of two lines": (body) => `${HEAD}${body}\n┌──(me㉿box)-[~]\n└─$ `,
  "a folded header": (body) =>
    HEAD.replace(": application", ":\n\tapplication").replace(
      "*",
      "*\nLink:\n </.well-known/mcp.json>;\n rel=mcp-manifest",
    ) + body,
  "curl -v": (body) => `${VERBOSE}${body.trim()}* Connection #0 to host shop.example left intact\n`,
  "curl -v with a log line before the body": (body) =>
    `${VERBOSE}{ [912 bytes data]\n* Connection #0 left intact\n${body}`,
  "curl -v with a log line before the last line": (body) =>
    VERBOSE + body.replace(/^\}/m, "* Connection #0 left intact\n}"),
  "curl -v with a log line inside a string": (body) =>
    VERBOSE + body.replace("Full Te", "Full Te* Connection #0 left intact\n"),
  "curl -iv": (body) => VERBOSE + HEAD + body,
  "a recorded terminal": (body) =>
    HEAD.replaceAll("\n", "\r\r\n").replace(/^[\w-]+(?=:)/gm, "\u001b[1m$&\u001b[0m") + body,
  "curl -vL": (body) => `< HTTP/1.1 308\n< Location: https://${FILE}\n<\n* Ignoring the body\n${VERBOSE}${body}`,
  "no blank line": (body) => HEAD.slice(0, -1) + body,
  "a wrapped header": (body) => HEAD.replace("OK\n", "OK\nContent-Security-Policy: default-\nsrc 'self'\n") + body,
};

test.each(Object.entries(OUTPUT_FORMATS))(
  "with %s, a valid response passes and an error is located",
  (_name, formatOutput) => {
    expect(isCurlOutput(formatOutput(BODY))).toBe(true);
    expect(getRuleIds(formatOutput(BODY))).toEqual([]);

    const text = formatOutput(BODY.replace("1.2.0", "1.2"));
    const [{ offset, length, line, column }] = lintManifestOrResponse(text).findings;
    expect(text.slice(offset, offset + length)).toBe('"1.2"');
    expect(text.split(/\r\n?|\n/)[line - 1].slice(column - 1)).toBe('"1.2",');
    expect(JSON.parse(getResponseBody(text)).version).toBe("1.2");
    expect(fixManifestOrResponse(text).text).toBe(formatOutput(BODY));
  },
);

test.each([BODY, "", `{"note": "\n${HEAD}"}`, `<pre>\n${HEAD}</pre>`, "HTTP/1.1 is a protocol"])(
  "other text is not a response (case %#)",
  (text) => {
    expect(isCurlOutput(text)).toBe(false);
  },
);

test.each([
  ["application/json", "Application/JSON; charset=UTF-8", []],
  ["application/json", "application/jsonp", ["content-type"]],
  ["Content-Type: application/json\n", "", ["content-type"]],
  ["*", "https://agent.example:8443", []],
  ["*", "https://agent.example/", ["cors-invalid"]],
  ["*", "https://*.example", ["cors-invalid"]],
  ["*", "null", ["cors-invalid"]],
  ["*", `*\nLink: <https://shop.example/shop/.well-known/mcp.json>; rel=mcp-manifest`, []],
  ["*", '*\nLink: </a>; rel="mcp-manifest-v2", </b>; title="rel=mcp-manifest"', []],
  ["*", '*\nLink: </a>; rel="mcp-manifest"; anchor="https://other.example/"', []],
  ["*", "*\nLink: </.well-known/mcp.json> rel=mcp-manifest", ["link-header-syntax"]],
  ["*", "*\nLink: </.well-known/mcp.json>; rel='mcp-manifest'", ["link-header-syntax"]],
  ["200 OK", "404 Not Found", ["manifest-status"]],
  ["HTTP", `$ curl -i http://${FILE}\nHTTP`, ["https-required"]],
  ["HTTP", "$ curl -i http://localhost:3000/.well-known/mcp.json\nHTTP", []],
  ["HTTP", `$ curl -H 'Origin: http://agent.example' -i https://${FILE}\nHTTP`, []],
])("%j changed to %j", (original, replacement, expected) => {
  expect(getRuleIds(HEAD.replace(original, replacement) + BODY)).toEqual(expected);
});

test("a header's finding marks that header's line", () => {
  const { findings } = lintManifestOrResponse(HEAD.replace("application/json", "text/plain") + BODY);
  expect(findings).toMatchObject([{ line: 2, column: 1, offset: 16, length: "Content-Type: text/plain".length }]);
});

test("a fallback page is one finding, whatever its headers", () => {
  expect(getRuleIds("HTTP/2 200\ncontent-type: text/html\n\n<!doctype html><style>a{}</style>")).toEqual(["html-page"]);
});

test("text that the server sent after the JSON is not removed as a prompt", () => {
  const body = `${BODY}Done in 3 ms`;
  expect(getRuleIds(HEAD.replace("OK", `OK\nContent-Length: ${body.length}`) + body)).toEqual(["json-syntax"]);
  expect(getRuleIds(`${HEAD}${BODY}<!-- cached -->`)).toEqual(["json-syntax"]);
});

const YAML_BODIES = [
  "openapi: 3.1.0\npaths:\n  /a/{id}:\n    get:\n      summary: Read\n",
  "# API\r\n---\r\ninfo: { title: A }\r\ntags:\r\n- name: a\r\n",
  "openapi: 3.1.0\ninfo:\n  description: >\n    Up to 100%\n",
  "paths: {}\nopenapi: 3.1.0\n",
];

test.each(["", "me@box:~$ ", "[me@box ~]$ ls -l\n", "➜  shop git:(main) ✗ ", "\n┌──(me㉿box)-[~]\n└─$ "])(
  "a YAML body is complete, and the prompt %j after it is removed",
  (prompt) => {
    for (const body of YAML_BODIES) expect(getResponseBody(HEAD + body + prompt)).toBe(body);
  },
);

test("headers without a body are distinguished from an empty file", () => {
  expect(getRuleIds(HEAD)).toEqual(["response-incomplete"]);
  expect(getRuleIds(HEAD.replace("OK", "OK\nContent-Length: 0"))).toEqual(["empty-file"]);
});

test("no paste throws, and every location is inside it", async () => {
  const pieces = [
    "\n",
    "\r\n",
    HEAD,
    "HTTP/2 301\n",
    "Location: ",
    "Link: <",
    ">; rel=mcp-manifest",
    "//",
    "http:",
    "{",
    '"',
    "$",
  ];
  const paste = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 3 })), { size: "medium" });
  const property = fc.property(fc.constantFrom("", `curl http://${FILE}\n`), paste, (prompt, parts) => {
    const text = `${prompt}HTTP/2 200\n${parts.join("")}`;
    return lintManifestOrResponse(text).findings.every(
      ({ offset, length }) => offset >= 0 && offset + length <= text.length,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
