import { defineConfig } from "vitest/config";
import { canSkipExecutable } from "./support/web-servers.ts";

export default defineConfig({
  test: {
    include: ["tests/unit/**/*.test.ts"],
    // These tests need a shell script to restrict the browser to loopback.
    exclude: canSkipExecutable("sh") ? ["**/inspect/live-*"] : [],
    testTimeout: 60_000,
    reporters: ["dot"],
  },
});
