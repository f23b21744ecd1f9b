import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toRequest } from "../../../src/core/http/request.ts";
import { parseResponse } from "../../../src/core/http/response.ts";

test.each([
  ["POST", "/a", {}, "/a", "{}"],
  ["PATCH", "/a/{id}?tell={notify}", { id: 1, notify: true, n: null }, "/a/1?tell=true", '{"n":null}'],
  ["PUT", "/a/:id?tell={notify}", { id: "a b" }, "/a/a%20b", "{}"],
  ["DELETE", "https://a.example:8443/{id}:purge", { id: "x" }, "https://a.example:8443/x:purge", undefined],
  ["GET", "/{a},{b}", { a: "1,2", b: "3,4", c: "5,%2C" }, "/1%2c2,3,4?c=5,%252C", undefined],
  ["DELETE", "/a", { id: 1 }, "/a", '{"id":1}'],
  [
    "GET",
    "/a?v=2",
    { v: 3, tag: ["a", 1], none: null, o: { a: 1 } },
    "/a?v=2&tag=a&tag=1&o=%7B%22a%22%3A1%7D",
    undefined,
  ],
  ["HEAD", "https://{host}/a", { host: "b" }, "https://{host}/a?host=b", undefined],
])("%s %s with %j", (method, endpoint, input, url, body) => {
  expect(toRequest(method, endpoint, input)).toEqual({ url, body });
});

test.each([undefined, null, "", ".", "..", "../admin", "a\\..", {}, [1], 2 ** 53])("%j cannot fill a path", (id) => {
  expect(() => toRequest("GET", "/a/{id}", { id })).toThrow(/\bid\b/);
});

test("a value stays in its own segment, or is rejected", async () => {
  const id = fc.string({ unit: fc.constantFrom(..."./\\%2eE?#@:;\t a{}$&") });
  const property = fc.property(id, (value) => {
    let url: string;
    try {
      ({ url } = toRequest("GET", "/{id}/end", { id: value }));
    } catch {
      expect(value).toMatch(/^$|\./);
      return;
    }
    expect(new URL(url, "https://a.example").href.split("/").map(decodeURIComponent)).toEqual([
      "https:",
      "",
      "a.example",
      value,
      "end",
    ]);
  });
  await fc.assert(property, { seed: 3, numRuns: 2000 });
});

test.each([
  [204, "", { done: true }],
  [200, "[1]", [1]],
  [201, "Created", { result: "Created" }],
  [200, "<!DOCTYPE html><h1>Sign in", { isError: true, error: expect.stringContaining("web page") }],
  [409, '{"error":{"message":"Taken."}}', { isError: true, error: "HTTP 409: Taken." }],
  [422, '{"date":"is taken"}', { isError: true, error: 'HTTP 422: {"date":"is taken"}' }],
  [
    403,
    "<!DOCTYPE html><style>p{}</style><pre>Bad CSRF token</pre>",
    { isError: true, error: "HTTP 403: Bad CSRF token" },
  ],
  [502, "", { isError: true, error: "HTTP 502" }],
  [500, "x".repeat(5000), { isError: true, error: `HTTP 500: ${"x".repeat(1000)}` }],
])("response %# with status %i is parsed", (status, text, result) => {
  expect(parseResponse(status, text)).toEqual(result);
});
