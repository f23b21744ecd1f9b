import { globSync, readdirSync, readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";

async function readLicenseNotice(directory: string): Promise<string> {
  const readPackageFile = (file: string) => readFile(path.join(directory, file), "utf8");
  const { name, version, license, author } = JSON.parse(await readPackageFile("package.json"));
  const licenseEntries = readdirSync(directory).filter((entry) => /^licen[cs]e/i.test(entry));
  // Pagefind has a LICENSE directory instead of a file.
  const [file] = licenseEntries.map((entry) =>
    statSync(path.join(directory, entry)).isFile() ? entry : `${entry}/LICENSE`,
  );
  // Some packages have no license file, only the fields in package.json.
  const text = file ? await readPackageFile(file) : `By ${author?.name ?? author}.`;
  return `${name} ${version} (${license})\n\n${text.trim()}`;
}

export async function generateLicenseNotices(product: string, packageDirectories: Iterable<string>): Promise<string> {
  const notices = await Promise.all([...new Set(packageDirectories)].sort().map(readLicenseNotice));
  return [`${product} includes code from these packages.`, ...notices].join(`\n\n${"-".repeat(80)}\n\n`);
}

/** Finds the packages that browser code imports, transitively, plus Pagefind and Ajv, whose output is also shipped. */
export function findBrowserPackageDirectories(): Set<string> {
  const names = new Set(["pagefind"]);
  for (const file of globSync("src/{core,ui,features}/**/*.{ts,tsx}")) {
    const source = readFileSync(file, "utf8");
    // A file that imports a Node module runs only at build time.
    if (source.includes(' from "node:')) continue;
    const imports = source.matchAll(/(?:^import (?!type)[^;"]*|\bimport\()"((?:@[\w-]+\/)?[\w-]+)["/]/gm);
    for (const [, name = ""] of imports) names.add(name);
  }
  for (const name of names) {
    const { dependencies = {} } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
    for (const dependency of Object.keys(dependencies)) names.add(dependency);
  }
  return new Set([...names, "ajv"].map((name) => `node_modules/${name}`));
}
