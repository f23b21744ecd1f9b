// How arguments become an HTTP request. The bridge and the curl commands import this file, and generated code contains
// a copy of it, so it imports nothing.

export type ToolArguments = Record<string, unknown>;

/** In a path, {name} or :name is replaced by the argument of that name. */
export const ENDPOINT_PLACEHOLDER = /\{([^{}/]+)\}|(?<=\/):([A-Za-z_]\w*)/g;

export const hasRequestBody = (method: string) => method !== "GET" && method !== "HEAD";

/** In a query, only a whole value can be a placeholder: ?key={name}. */
export function splitEndpoint(endpoint: string) {
  const [, origin = "", path = "", search] = /^(https?:\/\/[^/?#]*)?([^?#]*)\??([^#]*)/i.exec(endpoint) ?? [];
  const query = [...new URLSearchParams(search)].map(([key, text]) => {
    return { key, text, name: /^\{([^{}]+)\}$/.exec(text)?.[1] };
  });
  const pathNames = [...path.matchAll(ENDPOINT_PLACEHOLDER)].map(([, braced, bare = ""]) => braced ?? bare);
  return { origin, path, pathNames, query };
}

// Servers may split a comma-separated value before they decode it.
const decodeCommas = (encoded: string) => encoded.replaceAll("%2C", ",");

// Arguments fill the endpoint's placeholders. The rest go as a JSON body, or
// for GET and HEAD in the query.
export function toRequest(method: string, endpoint: string, input: ToolArguments) {
  const { origin, path, query } = splitEndpoint(endpoint);
  const allArguments = new Map(Object.entries(input));
  const rest = new Map(allArguments);
  const takeArgument = (name: string) => {
    rest.delete(name);
    return allArguments.get(name);
  };
  const filledPath = path.replace(ENDPOINT_PLACEHOLDER, (match, braced, bare, offset) => {
    const text = decodeCommas(encodeURIComponent(toPathSegment(braced ?? bare, takeArgument(braced ?? bare))));
    // In {from}-{to}, a hyphen in the first would be parsed as the separator.
    const separator = /^([-._~,])[^/]*\{/.exec(path.slice(offset + match.length))?.[1];
    return separator ? text.replaceAll(separator, `%${separator.charCodeAt(0).toString(16)}`) : text;
  });

  const search = new URLSearchParams();
  // An array repeats its key, an object is sent as JSON, and null is omitted.
  const appendValue = (key: string, value: unknown) => {
    for (const item of [value ?? []].flat()) search.append(key, typeof item === "string" ? item : JSON.stringify(item));
  };
  for (const { key, text, name } of query) appendValue(key, name ? takeArgument(name) : text);
  if (!hasRequestBody(method)) {
    for (const [name, value] of rest) {
      if (!query.some(({ key }) => key === name)) appendValue(name, value);
    }
  }

  const hasBody = hasRequestBody(method) && (rest.size > 0 || method.startsWith("P"));
  return {
    url: origin + filledPath + (String(search) && `?${decodeCommas(String(search))}`),
    body: hasBody ? JSON.stringify(Object.fromEntries(rest)) : undefined,
  };
}

/** Throws on a value that could reach another endpoint, even after a proxy decodes it. */
export function toPathSegment(name: string, value: unknown) {
  const text = typeof value === "object" ? "" : String(value ?? "");
  if (!text) throw new Error(`${name} must be a non-empty string or a number.`);
  if (/(^|[/\\])\.\.?($|[/\\;])/.test(text)) throw new Error(`${name} cannot contain . or .. as a path segment.`);
  // A rounded id would select another resource. 6.02e+23 cannot be mistaken for an id.
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && !text.includes("e")) {
    throw new Error(`${name} is outside the safe integer range. Send it as a string.`);
  }
  return text;
}
