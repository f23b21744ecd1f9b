const MAX_DEPTH = 4;
const MAX_ITEM_COUNT = 50;
const MAX_LINE_WIDTH = 72;

/** Formats the arguments of `console.log`, substituting format specifiers such as `%s` in the first. */
export function formatValues([first, ...rest]: unknown[]): string {
  function substituteSpecifier(specifier: string) {
    if (rest.length === 0) return specifier;
    const text = formatValue(rest.shift());
    return specifier === "%c" ? "" : text;
  }
  const formattedFirst =
    typeof first === "string" ? first.replace(/%[sdifoOc]/g, substituteSpecifier) : formatValue(first);
  return [formattedFirst, ...rest.map((value) => formatValue(value))].join(" ");
}

/** Formats `value` as a console would. `MAX_DEPTH` also bounds circular references. */
export function formatValue(value: unknown, depth = 0): string {
  try {
    return formatValueOrThrow(value, depth);
  } catch {
    // A getter threw, or `value` is a cross-origin window.
    return "(unreadable)";
  }
}

function formatValueOrThrow(value: unknown, depth: number): string {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value !== "object" || value === null) return String(value);
  if ([Error, Date, RegExp, URL, URLSearchParams].some((type) => value instanceof type)) return String(value);
  // An event target references the whole DOM, so its properties are omitted.
  if (value instanceof EventTarget) {
    return "localName" in value && depth === 0 ? `<${value.localName}>` : value.constructor.name;
  }

  const isIterable = Symbol.iterator in value;
  const className = value.constructor?.name;
  const prefix = className && className !== "Object" && className !== "Array" ? `${className} ` : "";
  const [open, close] = isIterable ? [`${prefix}[`, "]"] : [`${prefix}{`, "}"];
  if (depth === MAX_DEPTH) return `${open}…${close}`;

  const items: string[] = [];
  for (const item of isIterable ? (value as Iterable<unknown>) : iteratePropertyKeys(value)) {
    if (items.length === MAX_ITEM_COUNT) {
      items.push("…");
      break;
    }
    items.push(
      isIterable
        ? formatValue(item, depth + 1)
        : `${item}: ${formatValue(Reflect.get(value, item as string), depth + 1)}`,
    );
  }
  const inline = items.join(", ");
  if (inline.length <= MAX_LINE_WIDTH)
    return isIterable || !inline ? open + inline + close : `${open} ${inline} ${close}`;
  return `${open}\n${items.join(",\n").replace(/^/gm, "  ")}\n${close}`;
}

/** Yields enumerable keys, including inherited ones: a Response or an Event has no own properties. */
function* iteratePropertyKeys(object: object) {
  for (const key in object) {
    if (Object.hasOwn(object, key) || typeof Reflect.get(object, key) !== "function") yield key;
  }
}
