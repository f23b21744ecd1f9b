import { test as base, expect } from "@playwright/test";
import { getExamplePath } from "../support/examples.ts";
import { signIn, startStore } from "../support/store.ts";

/** Each test gets its own store, and fails on an uncaught error or unhandled rejection in its page. */
export const test = base.extend({
  storeEnv: [{}, { option: true }],
  store: async ({ storeEnv }, use) => {
    getExamplePath("store/server.mjs");
    getExamplePath("store/catalog.json");
    const store = await startStore(storeEnv);
    await use(store);
    await store.close();
  },
  page: async ({ page }, use) => {
    const uncaughtErrors = [];
    page.on("pageerror", (error) => uncaughtErrors.push(error.message));
    await use(page);
    expect(uncaughtErrors).toEqual([]);
  },
});

export { expect };

/** Returns the expected error result of an example. `error` is a string or a RegExp. */
export const createExpectedFailure = (error) => ({
  isError: true,
  error: error instanceof RegExp ? expect.stringMatching(error) : error,
});

export const toModuleScript = (code) => `<script type="module">${code}</script>`;

/** Opens `markup` on the store's origin, with the visitor signed in. Its requests reach the real server. */
export async function openInStore(page, store, markup, { headers, host = "127.0.0.1" } = {}) {
  const url = `http://${host}:${new URL(store.url).port}/pasted`;
  await signIn(page, store, host);
  await page.route(url, (route) =>
    route.fulfill({ contentType: "text/html", body: `<!DOCTYPE html>${markup}`, headers }),
  );
  await page.goto(url);
}

export const listToolNames = (page) =>
  page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));

export const expectTools = (page, names) => expect.poll(() => listToolNames(page)).toEqual(names);
