// Compares the site with a copy that has ten times its text, added as reference pages.
import { globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createScratchProject } from "../support/scratch-build.ts";
import { launchBrowser } from "./browser.ts";
import { SITE_CONTROLS, sampleSearch } from "./cold-search.ts";
import { serveLogged } from "./logging-server.ts";
import { sampleLoad } from "./page-load.ts";
import { formatRatio, measureMedians, printTable } from "./report.ts";

/** Adds a suffix to each copy's long words, so that the search vocabulary grows as it would with new pages. */
function addCopies(project, copyCount: number): void {
  const sources = globSync("content/{spec,reference}/*.mdx").map((file) => readFileSync(file, "utf8"));
  for (let copy = 0; copy < copyCount; copy++) {
    const suffix = `${"bcdfghjklm"[copy % 10]}${"aeiou"[Math.floor(copy / 10)]}x`;
    for (const [sourceIndex, source] of sources.entries()) {
      const text = source.replace(/^order: .*/m, "order: 1000").replace(/(?<= )[a-z]{7,}(?= [a-z])/g, `$&${suffix}`);
      writeFileSync(project.getPath(`content/reference/copy-${copy}-${sourceIndex}.mdx`), text);
    }
  }
}

async function buildWithCopies(copyCount: number) {
  const project = createScratchProject();
  addCopies(project, copyCount);
  const start = performance.now();
  await project.build();
  const build = (performance.now() - start) / 1000;
  const text = statSync(project.getPath("dist/llms-full.txt")).size / 1000;
  const server = await serveLogged(project.getPath("dist"));
  project.remove();
  return { build, text, server };
}

export async function run() {
  const baseline = await buildWithCopies(0);
  const markdownFiles = globSync("content/{spec,reference}/*.mdx").map((file) =>
    file.replace(/^content(\/spec)?(.*)x$/, "dist$2"),
  );
  const textPerCopy = markdownFiles.reduce((sum, file) => sum + statSync(file).size, 0) / 1000;
  const builds = [baseline, await buildWithCopies(Math.ceil((9 * baseline.text) / textPerCopy))];

  await using browser = await launchBrowser();
  const medians = await measureMedians(builds, async ({ server }) => ({
    ...(await sampleLoad(browser, server, "/manifest/", "/tools/")),
    ...(await sampleSearch(browser, server, "/manifest/", SITE_CONTROLS)),
  }));
  const [small, large] = builds.map((build, index) => ({ ...build, ...medians[index] }));
  const labels = {
    text: "Content as Markdown (kB)",
    build: "Build (s)",
    load: "Bytes to load a tab (kB)",
    search: "Cold search, first hit (ms)",
    fullText: "Cold search, full text (ms)",
  };
  printTable("Ten times the content", [
    ["Measure", "Baseline", "10x content", "Ratio"],
    ...Object.entries(labels).map(([key, label]) => [
      label,
      small[key],
      large[key],
      formatRatio(large[key], small[key]),
    ]),
  ]);
  for (const { server } of builds) server.close();
}
