// Responds as content/examples/store/server.mjs does for a signed-in user. A unit test compares the two.
import catalog from "../../../../content/examples/store/catalog.json" with { type: "json" };
import type { StoreRequest, StoreResponse } from "../sandbox/protocol.ts";

type ToolArguments = Record<string, unknown>;

const MAX_BODY_BYTES = 10_000;

export const createJsonResponse = (status: number, value: object): StoreResponse => ({
  status,
  contentType: "application/json",
  body: JSON.stringify(value),
});

function assertRequest(condition: unknown, error: string, status = 400): asserts condition {
  if (!condition) throw createJsonResponse(status, { error });
}

const isNonEmptyString = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";
const isPositiveInteger = (value: unknown): value is number => Number.isInteger(value) && (value as number) > 0;

function parseRequestBody(body: string): ToolArguments {
  assertRequest(new Blob([body]).size <= MAX_BODY_BYTES, "Send at most 10 kB.", 413);
  let input: unknown;
  try {
    input = JSON.parse(body);
  } catch {
    // Rejected below, like any other body that is not a JSON object.
  }
  assertRequest(input && typeof input === "object" && !Array.isArray(input), "Send the arguments as a JSON object.");
  return input as ToolArguments;
}

/** Creates a store with its own copy of the catalog's stock. */
export function createDemoStore() {
  const products = structuredClone(catalog);

  function getProductBySku(sku: unknown) {
    assertRequest(isNonEmptyString(sku), "Send sku as a non-empty string.");
    const product = products.find((item) => item.sku === sku);
    assertRequest(product, "No such SKU. Find one with search_products.", 404);
    return product;
  }

  const endpoints: Record<string, (input: ToolArguments) => object> = {
    "/api/mcp/search_products"({ query, limit = 10, ...unknownArguments }) {
      assertRequest(isNonEmptyString(query), "Send query as a non-empty string.");
      assertRequest(isPositiveInteger(limit), "Send limit as an integer above 0.");
      assertRequest(Object.keys(unknownArguments).length === 0, "Send only query and limit.");
      const words = query.toLowerCase().split(/\s+/);
      const matches = products.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
      return { products: matches.slice(0, limit).map(({ sku, name, price }) => ({ sku, name, price })) };
    },
    "/api/mcp/check_stock"({ sku, ...unknownArguments }) {
      assertRequest(Object.keys(unknownArguments).length === 0, "Send only sku.");
      return { sku, quantity: getProductBySku(sku).quantity };
    },
    "/api/orders"({ sku, quantity }) {
      assertRequest(isPositiveInteger(quantity), "Send quantity as an integer above 0.");
      const product = getProductBySku(sku);
      assertRequest(quantity <= product.quantity, `Only ${product.quantity} in stock.`, 409);
      product.quantity -= quantity;
      return { order: { id: crypto.randomUUID(), sku, quantity } };
    },
  };

  function handleRequest({ method, url, body }: StoreRequest): StoreResponse {
    try {
      const endpoint = endpoints[new URL(url).pathname];
      assertRequest(endpoint, "Not found.", 404);
      assertRequest(method === "POST", "Use POST.", 405);
      return createJsonResponse(200, endpoint(parseRequestBody(body)));
    } catch (thrown) {
      if (thrown instanceof Error) throw thrown;
      return thrown as StoreResponse;
    }
  }

  return { paths: Object.keys(endpoints), handleRequest };
}
