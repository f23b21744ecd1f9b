import { getElementById } from "../../ui/dom.ts";
import type { DocumentedError } from "./error-lookup.ts";

export interface PageData {
  /** Source code by file name. */
  examples: Record<string, string>;
  errors: DocumentedError[];
  /** The Chromium version that the site is tested in. */
  chromiumVersion: string;
}

export const pageData: PageData = JSON.parse(getElementById("playground").dataset.content ?? "");
