import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { compile } from "svelte/compiler";
import { compileScript, parse } from "vue/compiler-sfc";
import { getExamplePath } from "../support/examples.ts";
import { createExpectedFailure, expect, expectTools, test, toModuleScript } from "./fixtures.ts";
import { ALL_RUNTIMES, describeInRuntimes, expectText, openMarkup } from "./runtimes.ts";

/** Each client hydrates the cart and defines `showCart(key)`. A new `key` remounts the cart, and null unmounts it. */
const FRAMEWORKS = {
  "Cart.tsx": {
    hook: "use-tool-react.ts",
    server: `import { renderToString } from "react-dom/server";
      export default renderToString(<Cart />);`,
    client: `import { StrictMode } from "react";
      import { hydrateRoot } from "react-dom/client";
      const app = (key) => <StrictMode>{key && <Cart key={key} />}</StrictMode>;
      const root = hydrateRoot(document.querySelector("main"), app("first"));
      window.showCart = (key) => root.render(app(key));`,
  },
  "Cart.vue": {
    hook: "use-tool-vue.ts",
    server: `import { createSSRApp } from "vue";
      import { renderToString } from "vue/server-renderer";
      export default renderToString(createSSRApp(Cart));`,
    client: `import { createSSRApp, h, ref } from "vue";
      const key = ref("first");
      createSSRApp(() => key.value && h(Cart, { key: key.value })).mount("main");
      window.showCart = (next) => { key.value = next; };`,
  },
  "Cart.svelte": {
    hook: "use-tool-svelte.ts",
    server: `import { render } from "svelte/server";
      export default render(Cart).body;`,
    client: `import { hydrate, mount, unmount } from "svelte";
      const target = document.querySelector("main");
      let cart = hydrate(Cart, { target });
      window.showCart = (key) => { if (cart) unmount(cart); cart = key && mount(Cart, { target }); };`,
  },
};

async function bundleCode(contents, options = {}) {
  const generate = options.platform === "node" ? "server" : "client";
  const compilers = {
    name: "components",
    setup({ onLoad }) {
      const addCompiler = (filter, toCode) =>
        onLoad({ filter }, ({ path }) => ({ contents: toCode(readFileSync(path, "utf8")), loader: "ts" }));
      addCompiler(/\.svelte$/, (source) => compile(source, { generate }).js.code);
      addCompiler(
        /\.vue$/,
        (source) => compileScript(parse(source).descriptor, { id: "c", inlineTemplate: true }).content,
      );
    },
  };
  const vueFlags = ["OPTIONS_API", "PROD_DEVTOOLS", "PROD_HYDRATION_MISMATCH_DETAILS"];
  const { outputFiles } = await build({
    stdin: { contents, loader: "jsx", resolveDir: import.meta.dirname },
    define: {
      "process.env.NODE_ENV": '"development"',
      ...Object.fromEntries(vueFlags.map((flag) => [`__VUE_${flag}__`, "false"])),
    },
    plugins: [compilers],
    tsconfigRaw: {},
    jsx: "automatic",
    format: "esm",
    bundle: true,
    write: false,
    ...options,
  });
  return outputFiles?.[0].text;
}

const getFromClause = (name) => `from ${JSON.stringify(getExamplePath(`recipes/app/${name}`))};`;

// An unescaped `<!--` changes how the HTML parser finds the end of an inline script.
const toPage = (code, html = "") => `<main>${html}</main>${toModuleScript(code.replaceAll("<!--", "\\x3c!--"))}`;

async function renderPage(file) {
  for (const name of [FRAMEWORKS[file].hook, "define-tool.ts", "register-tool.ts"])
    getExamplePath(`recipes/app/${name}`);
  const importCart = `import Cart ${getFromClause(file)}`;
  const outfile = test.info().outputPath("server.mjs");
  await bundleCode(importCart + FRAMEWORKS[file].server, {
    platform: "node",
    packages: "external",
    outfile,
    write: true,
  });
  const html = await (await import(pathToFileURL(outfile).href)).default;
  expect(html).toContain("Add to cart");
  const client = await bundleCode(importCart + FRAMEWORKS[file].client, { minifyWhitespace: true });
  return toPage(client, html);
}

/** Records the name of each registration in `window.registrations`. The minimal host is frozen, and is left as it is. */
const RECORD_REGISTRATIONS = `<script>{
  window.registrations = [];
  const api = document.modelContext ?? window.toolManager ?? navigator.modelContext;
  const registerTool = api?.registerTool;
  if (api) api.registerTool = (...args) => (registrations.push(args[0].name), registerTool.apply(api, args));
}</script>`;

describeInRuntimes((runtime, it) => {
  const canUnregister = runtime !== "minimal host";
  for (const file of Object.keys(FRAMEWORKS)) {
    it(`${file} hydrates, and has one tool with current state while mounted`, async ({ page, agent, store }) => {
      const addToCart = (quantity) => agent.call("add_to_cart", { quantity });
      await openMarkup(page, store, RECORD_REGISTRATIONS + (await renderPage(file)));
      await agent.expectTools(["add_to_cart"]);
      const initialRegistrations = await page.evaluate(() => registrations);
      await page.click("button");
      await expectText(page, "button", "Add to cart (1)");
      if (!agent.hasApi) return;
      expect(await addToCart("2")).toEqual(createExpectedFailure(/^quantity: .*expected number/));
      expect(await addToCart(2)).toEqual({ count: 3 });
      await Promise.all([addToCart(1), addToCart(1)]);
      await expectText(page, "button", "Add to cart (5)");
      if (canUnregister) expect(initialRegistrations).toContain("add_to_cart");
      expect(await page.evaluate(() => registrations)).toEqual(initialRegistrations);

      await page.evaluate(() => showCart("replacement"));
      await expectText(page, "button", "Add to cart (0)");
      await expect.poll(() => addToCart(1).catch(String)).toEqual({ count: 1 });
      await page.evaluate(() => showCart(null));
      if (canUnregister) await agent.expectTools([]);
      else await expect.poll(() => addToCart(1)).toEqual(createExpectedFailure(/no longer available/));
      await page.evaluate(() => showCart("second"));
      await expect.poll(() => addToCart(2).catch(String)).toEqual({ count: 2 });
    });
  }

  it("shipping.ts validates its input, and applies defaults", async ({ page, agent, store }) => {
    const code = await bundleCode(`import { quoteShipping } ${getFromClause("shipping.ts")}
      import { registerPageTool } ${getFromClause("register-tool.ts")}
      registerPageTool(quoteShipping);`);
    await openMarkup(page, store, toPage(code));
    await agent.expectTools(["quote_shipping"]);
    if (!agent.hasApi) return;
    expect(await agent.call("quote_shipping", { weight: 3 })).toEqual({ dollars: 10 });
    expect(await agent.call("quote_shipping", { weight: 0 })).toEqual(createExpectedFailure(/^weight: /));
  });
}, ALL_RUNTIMES);

test("a Vue tool is unregistered while <KeepAlive> hides its component", async ({ page, store }) => {
  const code = await bundleCode(`import Cart ${getFromClause("Cart.vue")}
    import { createApp, h, KeepAlive, ref } from "vue";
    window.isVisible = ref(true);
    createApp(() => h(KeepAlive, () => (isVisible.value ? h(Cart) : h("p")))).mount("main");`);
  await openMarkup(page, store, RECORD_REGISTRATIONS + toPage(code));
  await expectTools(page, ["add_to_cart"]);
  for (const isShown of [false, true]) {
    await page.evaluate((isShown) => {
      isVisible.value = isShown;
    }, isShown);
    await expectTools(page, isShown ? ["add_to_cart"] : []);
  }
  expect(await page.evaluate(() => registrations)).toHaveLength(2);
});

test("a React tool is registered again when its description changes", async ({ page, store }) => {
  const code = await bundleCode(`import { useTool } ${getFromClause("use-tool-react.ts")}
    import { createRoot } from "react-dom/client";
    const Tool = ({ description }) => useTool({ name: "describe", description, execute: () => description });
    const root = createRoot(document.querySelector("main"));
    window.showTool = (description) => root.render(<Tool description={description} />);`);
  await openMarkup(page, store, toPage(code));
  for (const description of ["First.", "Second."]) {
    await page.evaluate((description) => showTool(description), description);
    await expect.poll(() => page.webmcp.tools()).toMatchObject([{ description }]);
  }
});
