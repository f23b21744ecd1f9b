// In-memory shims for Web Storage and cookies. Their data is discarded after each run.

export function createMemoryStorage(): Storage {
  const items = new Map<string | symbol, string>();
  const members = {
    __proto__: Storage.prototype,
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown) => void items.set(String(key), String(value)),
    removeItem: (key: unknown) => void items.delete(String(key)),
    clear: () => items.clear(),
  };
  // Storage items are also accessible as properties.
  return new Proxy(Object.create(members), {
    get: (target, key) => (key in target ? target[key] : items.get(key)),
    set: (_, key, value) => Boolean(items.set(key, String(value))),
    has: (target, key) => key in target || items.has(key),
    deleteProperty: (_, key) => items.delete(key) || true,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items.has(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
  });
}

/** Returns a property descriptor for `document.cookie`. */
export function createMemoryCookies() {
  const pairs = new Map<string, string>();
  return {
    get: () => [...pairs.values()].join("; "),
    set(cookie: string) {
      const [pair = ""] = String(cookie).split(";");
      const [name = ""] = pair.split("=");
      const getAttribute = (key: string) => new RegExp(`;\\s*${key}=([^;]*)`, "i").exec(cookie)?.[1];
      const timeToLive = getAttribute("max-age") ?? Date.parse(getAttribute("expires") ?? "") - Date.now();
      if (Number(timeToLive) <= 0) pairs.delete(name.trim());
      else pairs.set(name.trim(), pair.trim());
    },
  };
}
