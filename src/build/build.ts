// Runs `astro build` without telemetry, and prints errors without a stack trace.
import path from "node:path";
import { build } from "astro";
import { readSiteUrl } from "../node/publish/site-url.ts";

process.env.ASTRO_TELEMETRY_DISABLED = "1";

try {
  readSiteUrl();
  await build({ logLevel: "warn" });
} catch (error) {
  // Astro errors carry the source file in `loc`, not in the message.
  const { message = error, loc } = error as { message?: string; loc?: { file?: string } };
  console.error(loc?.file ? `${path.relative(".", loc.file)}: ${message}` : message);
  process.exit(1);
}
