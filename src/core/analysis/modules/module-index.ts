// Resolves exports, importers and page-level globals across the files of a project.
import type * as t from "@babel/types";
import { addToMultimap } from "../multimap.ts";
import type { IndexedScript } from "../script/index-script.ts";
import { type Binding, resolveBinding } from "../script/scopes.ts";
import type { SourceFile } from "../source-text.ts";
import type { ImportGraph } from "./import-graph.ts";

export const getSpecifierName = (node: t.Identifier | t.StringLiteral): string =>
  node.type === "Identifier" ? node.name : node.value;

const GLOBAL_DECLARATION =
  /(?:^[ \t]{0,8}(?:const|let|var|class|(?:async )?function) |\b(?:window|globalThis|self)\.(?=[\w$]+ ?=[^=]))([\w$]+)/gm;

export class ModuleIndex {
  readonly importGraph: ImportGraph;
  /** Parses `file` on first use. */
  readonly getScripts: (file: SourceFile) => IndexedScript[];
  /**
   * Importing files, keyed by the imported file. If that file may re-export, they are also keyed by each imported name.
   */
  private readonly importers = new Map<SourceFile | string, SourceFile[]>();
  private readonly globalNameCache = new Map<SourceFile, Set<string>>();

  constructor(files: SourceFile[], importGraph: ImportGraph, getScripts: (file: SourceFile) => IndexedScript[]) {
    this.importGraph = importGraph;
    this.getScripts = getScripts;
    const reexportingFiles = new Set(files.filter(({ text }) => /\bexport\s*[{*]/.test(text)));
    for (const file of files) {
      for (const { target, clause } of importGraph.getImports(file)) {
        if (target) addToMultimap(this.importers, target, file);
        if (target && reexportingFiles.has(target))
          for (const name of clause?.match(/[\w$]+/g) ?? []) addToMultimap(this.importers, name, file);
      }
    }
  }

  loadModule(specifier: string, importer: SourceFile): IndexedScript[] | undefined {
    const file = this.importGraph.resolve(specifier, importer);
    return file && this.getScripts(file);
  }

  /** Returns the scripts that import `file`, or that may import `name` through a re-export. */
  getDependents(file: SourceFile, name = ""): IndexedScript[] {
    const files = new Set([...(this.importers.get(file) ?? []), ...(this.importers.get(name) ?? [])]);
    files.delete(file);
    return [...files].flatMap(this.getScripts);
  }

  /** Returns the scripts of `page`, and of each file that it loads that appears to declare the global `name`. */
  findDeclaringScripts(name: string, page: SourceFile): IndexedScript[] {
    const loadedFiles = this.importGraph
      .getImports(page)
      .flatMap(({ target, clause }) => (target && clause === undefined ? target : []));
    return [page, ...loadedFiles.filter((file) => this.getGlobalNames(file).has(name))].flatMap(this.getScripts);
  }

  private getGlobalNames(file: SourceFile): Set<string> {
    const names =
      this.globalNameCache.get(file) ??
      new Set(Array.from(file.text.matchAll(GLOBAL_DECLARATION), ([, name = ""]) => name));
    this.globalNameCache.set(file, names);
    return names;
  }

  /** Returns the binding that `scripts` export as `name`, or the node of a default export. Follows re-exports. */
  resolveExport(
    scripts: IndexedScript[],
    name: string,
    visited = new Set<IndexedScript>(),
  ): Binding | t.Node | undefined {
    for (const script of scripts) {
      if (visited.has(script)) continue;
      visited.add(script);
      const resolveReexport = (source: t.StringLiteral, exportName: string) =>
        this.resolveExport(this.loadModule(source.value, script.file) ?? [], exportName, visited);
      for (const statement of script.program.body) {
        if (statement.type === "ExportDefaultDeclaration" && name === "default") return statement.declaration;
        if (statement.type !== "ExportNamedDeclaration") continue;
        const specifier = statement.specifiers.find(({ exported }) => getSpecifierName(exported) === name);
        if (specifier?.type !== "ExportSpecifier") continue;
        return statement.source
          ? resolveReexport(statement.source, getSpecifierName(specifier.local))
          : resolveBinding(getSpecifierName(specifier.local), script.scope);
      }
      const localBinding = resolveBinding(name, script.scope);
      if (localBinding) return localBinding;
      for (const statement of script.program.body) {
        const reexport = statement.type === "ExportAllDeclaration" && resolveReexport(statement.source, name);
        if (reexport) return reexport;
      }
    }
    return undefined;
  }
}
