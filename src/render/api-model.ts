import { readFileSync } from "node:fs";
import { createApiModel } from "../core/webmcp/model.ts";
import type { ApiName } from "../core/webmcp/page-notes.ts";

export const API_MODEL = createApiModel(readFileSync("node_modules/@webref/idl/webmcp.idl", "utf8"));

export const API_TITLES: Record<ApiName, string> = {
  document: "Chrome: document.modelContext",
  draft: "Draft: window.toolManager",
  form: "Chromium: declarative API",
  navigator: "Firefox: navigator.modelContext",
};
