import { detectSourceKind, getKindFromFileName } from "../../core/analysis/source-kind.ts";

const FORMATS = {
  manifest: { language: "json", fileName: "mcp.json", utility: "builder" },
  "web-page": { language: "html", fileName: "page.html", utility: "playground" },
  script: { language: "javascript", fileName: "tools.js", utility: "playground" },
} as const;

export const detectFormat = (text: string) => FORMATS[detectSourceKind(text) ?? "manifest"];

/** Returns `openedName` if its extension matches `text`, which may have been replaced since, or else a default name. */
export function chooseDownloadName(text: string, openedName = ""): string {
  const sourceKind = detectSourceKind(text);
  const dataExtension = /^\s*[{[]/.test(text) ? /\.json[c5]?$/i : /\.(json[c5]?|ya?ml)$/i;
  const isMatch = sourceKind ? getKindFromFileName(openedName) === sourceKind : dataExtension.test(openedName);
  return isMatch ? openedName : detectFormat(text).fileName;
}
