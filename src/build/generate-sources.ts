// Writes src/generated: the JSON Schema meta-schemas compiled ahead of time, since the site's CSP forbids eval.
import { mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { _, Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";

type Schema = Record<string, unknown>;
interface MetaSchema {
  allOf?: { $ref: string }[];
  properties: Schema;
  definitions?: Schema;
  $defs?: Schema;
}

const TYPE_DECLARATIONS = `export interface MetaError {
  instancePath: string;
  keyword: string;
  params: { type?: string | string[] };
}
type Check = ((schema: unknown) => boolean) & { errors?: MetaError[] | null };
export const checkDraft07: Check;
export const checkDraft2020: Check;
export const KEYWORDS: string[];
`;

const loadMetaSchema = (file: string): MetaSchema => createRequire(import.meta.url)(`ajv/dist/refs/${file}.json`);

/**
 * Merges a meta-schema's vocabularies into one schema that checks a single level. The validator walks subschemas
 * anyway, and this form is far smaller and faster than one that follows `$dynamicRef`.
 */
function flattenMetaSchema(parts: MetaSchema[]): { type: "object"; properties: Schema } {
  const definitions: Schema = Object.assign({}, ...parts.map((part) => part.$defs ?? part.definitions));
  const inlineReferences = (schema: unknown): Schema =>
    JSON.parse(JSON.stringify(schema), (_key, value) => {
      const ref = value?.$ref ?? value?.$dynamicRef;
      if (typeof ref !== "string") return value;
      if (ref === "#" || ref === "#meta") return { type: ["object", "boolean"] };
      const { $ref, ...siblings } = value;
      return { ...inlineReferences(definitions[ref.slice(ref.lastIndexOf("/") + 1)]), ...siblings };
    });
  return { type: "object", properties: inlineReferences(Object.assign({}, ...parts.map((part) => part.properties))) };
}

export async function generateSources(): Promise<void> {
  const root2020 = loadMetaSchema("json-schema-2020-12/schema");
  const vocabularies = (root2020.allOf ?? []).map(({ $ref }) => loadMetaSchema(`json-schema-2020-12/${$ref}`));
  const schemas = {
    checkDraft07: flattenMetaSchema([loadMetaSchema("json-schema-draft-07")]),
    checkDraft2020: flattenMetaSchema([root2020, ...vocabularies]),
  };

  const ajv = new Ajv({
    allErrors: true,
    messages: false,
    meta: false,
    strict: false,
    validateFormats: false,
    validateSchema: false,
    code: { source: true, esm: true },
  });
  // Ajv's built-in `uniqueItems` takes quadratic time and needs a runtime import.
  ajv.removeKeyword("uniqueItems").addKeyword({
    keyword: "uniqueItems",
    type: "array",
    code: (context) =>
      context.fail(_`new Set(${context.data}.map((item) => JSON.stringify(item))).size < ${context.data}.length`),
  });
  for (const [name, schema] of Object.entries(schemas)) ajv.addSchema(schema, name);

  const code = standalone(ajv, { checkDraft07: "checkDraft07", checkDraft2020: "checkDraft2020" })
    // Removes error fields that the validator does not read.
    .replace(/schemaPath:"[^"]*",|(?<=params:\{)(?:comparison|limit):[^}]*/g, "");
  const keywords = Object.keys({ ...schemas.checkDraft2020.properties, ...schemas.checkDraft07.properties });
  await mkdir("src/generated", { recursive: true });
  await writeFile(
    "src/generated/meta-schemas.js",
    `// @ts-nocheck\n${code}\nexport const KEYWORDS = ${JSON.stringify(keywords)};\n`,
  );
  await writeFile("src/generated/meta-schemas.d.ts", TYPE_DECLARATIONS);
}
