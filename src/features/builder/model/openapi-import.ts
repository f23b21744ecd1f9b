import { splitCurlOutput } from "../../../core/discovery/curl-output.ts";
import { type OpenApiImport, readOpenApi } from "../../../core/openapi/api.ts";
import type { Operation } from "../../../core/openapi/operations.ts";
import type { OperationSelection } from "./form.ts";

/** Like `readOpenApi`, but also accepts `curl -i` output. */
export function parseOpenApi(text: string): OpenApiImport | undefined {
  try {
    // The whole text is tried first, since a description in a YAML document may quote an HTTP response.
    return readOpenApi(text);
  } catch (error) {
    const response = splitCurlOutput(text);
    if (!response) throw error;
    const api = readOpenApi(response.body);
    if (!api) throw error;
    return api;
  }
}

export const getOperationKey = ({ method, path }: Operation): string => `${method} ${path}`;

/** Keeps `saved` for an edited version of its document, and starts an empty selection for any other document. */
export function restoreSelection(api: OpenApiImport, saved: OperationSelection | undefined): OperationSelection {
  const availableKeys = new Set(api.operations.map(getOperationKey));
  const operationKeys = saved?.operationKeys.filter((key) => availableKeys.has(key)) ?? [];
  const hasAllOperations = operationKeys.length > 0 && operationKeys.length === saved?.operationKeys.length;
  return saved?.apiTitle === api.title || hasAllOperations
    ? { apiTitle: api.title, operationKeys, baseUrl: saved?.baseUrl }
    : { apiTitle: api.title, operationKeys: [], baseUrl: undefined };
}
