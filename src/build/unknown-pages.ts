import { globSync } from "node:fs";

const KNOWN_CONTENT_GLOBS = ["content/{spec,reference,rules,examples}", "content/home.mdx"];

/** Throws if a page is outside every content collection, since the build would silently omit it. */
export function assertNoUnknownPages(): void {
  const [unknownPage] = globSync("content/**/*.{md,mdx,markdown}", { exclude: KNOWN_CONTENT_GLOBS });
  if (unknownPage) throw new Error(`${unknownPage} would not be built. Move it into content/reference.`);
}
