// The imports and `<script src>` references between files, matched by regular expression to avoid parsing.

import { addToMultimap } from "../multimap.ts";
import type { SourceFile } from "../source-text.ts";

export interface ModuleImport {
  specifier: string;
  /** Undefined for a package, or any other file that is not being analyzed. */
  target: SourceFile | undefined;
  /** The import clause: the text between the keyword and the specifier. Undefined for a `script` element. */
  clause: string | undefined;
}

const IMPORT = /\b(?:import|export|require)\b([\w$\s,{}*]{0,2000}?\bfrom)?\s*(?:\(\s*)?["']([^"'\n]{1,300})["']/g;
const SCRIPT_ELEMENT = /<script\b[^<>]*?\ssrc=["']?([^"'\s<>]+)/gi;
/**
 * Path aliases such as `@/` are defined in the bundler's configuration, and usually map to one of `ALIAS_DIRECTORIES`.
 */
const ALIAS_PREFIX = /^(?:[@~#]\/?|\$lib\/|\/)/;
const ALIAS_DIRECTORIES = ["", "src/", "src/lib/", "app/", "public/"];

const toModuleKey = (path: string) => path.replace(/[?#].*/, "").replace(/(\/index)?(\.[cm]?[jt]sx?)?\/?$/, "");

export class ImportGraph {
  readonly files: SourceFile[];
  private readonly filesByModuleKey: Map<string, SourceFile>;
  private readonly importCache = new Map<SourceFile, ModuleImport[]>();

  constructor(files: SourceFile[]) {
    this.files = files;
    this.filesByModuleKey = new Map(files.map((file) => [toModuleKey(file.name), file]));
  }

  getImports(file: SourceFile): ModuleImport[] {
    const imports = this.importCache.get(file) ?? [
      ...Array.from(file.text.matchAll(IMPORT), ([, clause = "", specifier = ""]) => ({
        specifier,
        clause,
        target: this.resolve(specifier, file),
      })),
      ...Array.from(file.text.matchAll(SCRIPT_ELEMENT), ([, specifier = ""]) => ({
        specifier,
        clause: undefined,
        target: this.resolve(/^[./]|:\/\//.test(specifier) ? specifier : `./${specifier}`, file),
      })),
    ];
    this.importCache.set(file, imports);
    return imports;
  }

  resolve(specifier: string, importer: SourceFile): SourceFile | undefined {
    if (specifier.includes("://")) return this.filesByModuleKey.get(toModuleKey(specifier));
    const segments = importer.name.split("/").slice(0, -1);
    if (specifier.startsWith(".")) {
      for (const part of specifier.split("/")) {
        if (part === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
        else if (part !== ".") segments.push(part);
      }
      return this.filesByModuleKey.get(toModuleKey(segments.join("/")));
    }
    if (!specifier.includes("/")) return undefined;
    const aliasedPath = toModuleKey(specifier.replace(ALIAS_PREFIX, ""));
    for (let depth = segments.length; depth >= 0; depth--) {
      for (const directory of ALIAS_DIRECTORIES) {
        const file = this.filesByModuleKey.get([...segments.slice(0, depth), directory + aliasedPath].join("/"));
        if (file) return file;
      }
    }
    return undefined;
  }

  /** Partitions `files` into the connected components of the graph, which can be analyzed independently. */
  getConnectedComponents(files: SourceFile[]): SourceFile[][] {
    const neighbors = new Map<SourceFile, SourceFile[]>();
    for (const file of files) {
      for (const { target } of this.getImports(file)) {
        if (!target) continue;
        addToMultimap(neighbors, file, target);
        addToMultimap(neighbors, target, file);
      }
    }
    const unvisited = new Set(files);
    return files.flatMap((first) => {
      if (!unvisited.delete(first)) return [];
      const group = [first];
      for (const file of group)
        for (const next of neighbors.get(file) ?? []) if (unvisited.delete(next)) group.push(next);
      return [group];
    });
  }
}
