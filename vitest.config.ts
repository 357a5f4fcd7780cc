import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)).replace(/[/\\]$/, "") } },
  test: {
    // Tests start real databases and servers, and none of them asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    projects: [
      { extends: true, test: { name: "unit", include: ["{app,components,examples,lib,scripts}/**/*.test.{ts,tsx}"] } },
      { extends: true, test: { name: "system", include: ["e2e/system/**/*.test.ts"] } },
      { extends: true, test: { name: "corpus", include: ["e2e/corpus/**/*.test.ts"] } },
    ],
  },
});
