import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { getFieldRows } from "../../../src/core/manifest/fields.ts";
import { createManifestJsonSchema } from "../../../src/core/manifest/json-schema.ts";
import { changedManifest, schemaLike } from "./arbitraries.ts";
import { createStoreManifest, getRuleIds, SEEDED, withSchema, withTool } from "./support.ts";

const published = JSON.parse(JSON.stringify(createManifestJsonSchema()));
const validatePublished = new Ajv2020({ strictTypes: true }).compile(published);
const INEXPRESSIBLE_RULE_IDS = ["tool-name-duplicate", "secret-in-file"];

function expectAgreement(text) {
  const errors = lintManifest(text).findings.filter(
    ({ severity, rule }) => severity === "error" && !INEXPRESSIBLE_RULE_IDS.includes(rule),
  );
  expect(validatePublished(JSON.parse(text)), text).toBe(errors.length === 0);
  return errors.length === 0;
}

test("the published schema and the core agree on changed manifests, valid and not", async () => {
  const results = (await fc.sample(changedManifest, { ...SEEDED, numRuns: 3000 })).map(expectAgreement);
  expect(results.filter(Boolean).length).toBeGreaterThan(300);
  expect(results.filter((valid) => !valid).length).toBeGreaterThan(300);
});

test("they agree on endpoints and on auth blocks", async () => {
  const endpoint = fc.string({
    unit: fc.constantFrom("/", "\\", "\t", "\n", "a", "https://a/", "http://", "?"),
    maxLength: 4,
  });
  for (const value of await fc.sample(endpoint, SEEDED)) expectAgreement(withTool({ endpoint: value }));
  const auth = fc.record(
    {
      type: fc.constantFrom("none", "None", "apiKey", "oauth2", "OAuth2", "oauth1", "oauth2_code", "basic", "", 1),
      in: fc.constantFrom("header", "query", ""),
      name: fc.constantFrom("X-Key", "X Key", ""),
      flow: fc.constantFrom("client_credentials", "clientCredentials", "implicit", 1),
      tokenUrl: fc.constantFrom("https://a.example/t", "http://a.example/t", "/t"),
    },
    { requiredKeys: [] },
  );
  for (const value of await fc.sample(auth, SEEDED)) expectAgreement(createStoreManifest({ auth: value }));
});

test.each([
  ["https://json-schema.org/draft/2020-12/schema", new Ajv2020({ validateFormats: false })],
  ["http://json-schema.org/draft-07/schema#", new Ajv({ validateFormats: false })],
])("checking one level at a time equals Ajv's whole meta-schema %s", async ($schema, ajv) => {
  for (const nested of await fc.sample(schemaLike, { ...SEEDED, numRuns: 3000 })) {
    const schema = { $schema, properties: { p: nested } };
    expect(getRuleIds(withSchema(schema)).includes("schema-invalid"), JSON.stringify(nested)).toBe(
      !ajv.validateSchema(schema),
    );
  }
});

test("the field tables require what the schema requires", () => {
  const getRequiredNames = (owner) => getFieldRows(owner).flatMap((row) => (row.required ? [row.name] : []));
  expect(getRequiredNames("manifest")).toEqual(published.required);
  expect(getRequiredNames("tool")).toEqual(["name", "description", "endpoint", "inputSchema"]);
  expect(getRequiredNames("auth")).toEqual(published.$defs.auth.required);
});
