import { globSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { readExample } from "../render/example-source.ts";

export function GET(): Response {
  const files = globSync("{store,in-page}/*", { cwd: "content/examples" }).sort();
  const entries = files.map((file) => [`full-test-store/${file}`, strToU8(`${readExample(file)}\n`)]);
  // A fixed modification time makes the archive reproducible.
  return new Response(zipSync(Object.fromEntries(entries), { mtime: "2027-01-02" }));
}
