import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

/** The whole black-box suite again on the Linux binary, and the tests that need the binaries or Wine. */
export default defineConfig({
  test: {
    include: ["protocol-tests/**/*.test.ts"],
    // No binary is involved in it.
    exclude: ["protocol-tests/library.test.ts"],
    globalSetup: "protocol-tests/system/require-binaries.ts",
    env: { PENTAD_BINARY: resolve("dist/pbrain-pentad") },
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
