/** The default comes first. */
export const HTTP_METHODS = ["POST", "GET", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;

export type HttpMethod = (typeof HTTP_METHODS)[number];

/** Normalizes a tool's `method`. Returns the default if it is absent or blank, and undefined if it is unsupported. */
export function readMethod(value: unknown = ""): HttpMethod | undefined {
  if (typeof value !== "string") return undefined;
  const normalized = value.trim().toUpperCase() || HTTP_METHODS[0];
  return HTTP_METHODS.find((method) => method === normalized);
}
