import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

/** A directory of the core imports only from those before it. Files directly in `src/core` count as `site`. */
const CORE_LAYERS =
  "collections text json http webmcp site diagnostics manifest discovery page analysis migration rules linter codegen openapi search hosting".split(
    " ",
  );

const SITE = ["components", "render", "styles", "ui", "core"];

/** What each directory of `src` may import besides itself and `src/generated`. */
const ALLOWED_IMPORTS = {
  core: [],
  templates: ["core"],
  node: ["templates", "core"],
  cli: ["node", "core"],
  build: ["node", "render", "core"],
  ui: ["core"],
  render: ["styles", "ui", "core"],
  // A content component is how a page shows a feature.
  components: ["features", ...SITE],
  features: SITE,
  layouts: ["features", ...SITE],
  pages: ["layouts", "features", ...SITE],
};
const PLATFORM_IMPORTS = { core: /^(node:|astro)/, ui: /^(node:|astro)/ };

const FILES = globSync("src/*/**/*.{ts,tsx,astro}", { exclude: ["src/generated/**"] }).map((file) =>
  file.replaceAll("\\", "/"),
);

function getLayer(file) {
  const [, directory, subdirectory, ...rest] = file.split("/");
  return { directory, subdirectory: rest.length ? subdirectory : "site" };
}

function isAllowed(file, specifier) {
  const from = getLayer(file);
  if (!specifier.startsWith(".")) return !PLATFORM_IMPORTS[from.directory]?.test(specifier);
  const target = path.posix.join(file, "..", specifier);
  if (!target.startsWith("src/") || target.startsWith("src/generated/")) return true;
  const to = getLayer(target);
  if (from.directory !== to.directory) return ALLOWED_IMPORTS[from.directory].includes(to.directory);
  if (from.directory === "features") return from.subdirectory === to.subdirectory;
  if (from.directory !== "core") return true;
  const [fromIndex, toIndex] = [from, to].map(({ subdirectory }) => CORE_LAYERS.indexOf(subdirectory));
  return toIndex >= 0 && toIndex <= fromIndex;
}

test("every import follows the layers", () => {
  const violations = FILES.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)]
      .filter(([, specifier]) => !isAllowed(file, specifier))
      .map(([, specifier]) => `${file} imports ${specifier}`),
  );
  expect(FILES.length).toBeGreaterThan(100);
  expect(violations).toEqual([]);
});

test("src/node neither prints, exits nor installs signal handlers", () => {
  const forbidden = /\bconsole\.\w+\(|\bprocess\.(exit|exitCode|stdout|stderr|on|once|addListener)\b/;
  const files = FILES.filter((file) => file.startsWith("src/node/"));
  expect(files).not.toEqual([]);
  expect(files.filter((file) => forbidden.test(readFileSync(file, "utf8")))).toEqual([]);
});
