import { expect, test } from "vitest";
import { importManifestOrResponse, readImportFile } from "../../../src/features/builder/model/import-input.ts";
import { parseOpenApi, restoreSelection } from "../../../src/features/builder/model/openapi-import.ts";
import { reviewForm } from "../../../src/features/builder/model/review.ts";

const MANIFEST = '{ "name": "Café", "tools": [] }';
const YAML = `info:
  title: Books
  description: |
    HTTP/1.1 200 OK

    An example.
openapi: 3.1.0
paths:
  /authors:
    get: {}
  /books:
    get:
      summary: List books
`;
const toResponse = (body, status = 200) => `HTTP/2 ${status}\r\ncontent-type: application/json\r\n\r\n${body}`;

test("a file must be UTF-8, with or without a byte order mark", async () => {
  expect(await readImportFile(new Blob([`\uFEFF${MANIFEST}`]))).toBe(MANIFEST);
  for (const bytes of [Buffer.from(MANIFEST, "latin1"), Buffer.from(`\uFEFF${MANIFEST}`, "utf16le")]) {
    await expect(readImportFile(new Blob([bytes]))).rejects.toThrow("not UTF-8");
  }
});

test("the body of curl output is imported, unless the status is an error", () => {
  expect(JSON.parse(reviewForm(importManifestOrResponse(toResponse(MANIFEST))).text)).toEqual(JSON.parse(MANIFEST));
  expect(importManifestOrResponse(toResponse(MANIFEST, 404)).findings[0].message).toContain("404");
});

test.each([YAML, toResponse(YAML)])(
  "an OpenAPI document is parsed completely, alone or as curl output (%#)",
  (text) => {
    const { title, operations } = parseOpenApi(text);
    expect([title, ...operations.map(({ path }) => path)]).toEqual(["Books", "/authors", "/books"]);
  },
);

test("a selection applies to an edited document, and not to another one", () => {
  const saved = { apiTitle: "Books", operationKeys: ["GET /authors", "GET /books"], baseUrl: "/v2" };
  const restore = (text) => restoreSelection(parseOpenApi(text), saved);
  const retitled = YAML.replace("Books", "Shop");
  expect(restore(retitled)).toEqual({ ...saved, apiTitle: "Shop" });
  expect(restore(YAML.replace("/authors", "/people"))).toEqual({ ...saved, operationKeys: ["GET /books"] });
  expect(restore(retitled.replace("/authors", "/people"))).toEqual({ apiTitle: "Shop", operationKeys: [] });
});
