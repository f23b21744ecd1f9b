// The draft's length guidance for `naturalLanguageProperties`, in code points:
// https://webmachinelearning.github.io/webmcp/#mitigation-restrict-input-lengths
import type { JsonKey } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";

const MAX_LENGTHS = {
  title: 128,
  "tool description": 750,
  "schema description": 500,
  "schema string": 128,
  "schema key": 128,
  "list of enum values": 1000,
};

interface MeasuredText {
  path: JsonKey[];
  textKind: keyof typeof MAX_LENGTHS;
  text: unknown;
}

function* listSchemaTexts(value: unknown, path: JsonKey[]): Generator<MeasuredText> {
  const keyword = path.at(-1);
  if (typeof value !== "object" || value === null) {
    // Agents may strip comments.
    if (keyword !== "$comment")
      yield { path, textKind: keyword === "description" ? "schema description" : "schema string", text: value };
    return;
  }
  if (keyword === "enum" && Array.isArray(value))
    yield { path, textKind: "list of enum values", text: value.filter((item) => typeof item === "string").join("") };
  for (const [key, child] of Object.entries(value)) {
    yield { path: [...path, key], textKind: "schema key", text: key };
    yield* listSchemaTexts(child, [...path, key]);
  }
}

/** Returns the texts of `properties` that are over their limit, with paths relative to it. */
export function findOversizedTexts({ title, description, inputSchema, outputSchema }: JsonObject) {
  const texts: MeasuredText[] = [
    { path: ["title"], textKind: "title", text: title },
    { path: ["description"], textKind: "tool description", text: description },
    ...listSchemaTexts(inputSchema, ["inputSchema"]),
    ...listSchemaTexts(outputSchema, ["outputSchema"]),
  ];
  return texts.flatMap(({ path, textKind, text }) => {
    const maxLength = MAX_LENGTHS[textKind];
    const isOversized = typeof text === "string" && text.length > maxLength && [...text].length > maxLength;
    return isOversized ? { path, textKind, maxLength } : [];
  });
}
