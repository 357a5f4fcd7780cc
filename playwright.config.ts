import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/support/browser";

export default defineConfig({
  testDir: "e2e/journeys",
  testMatch: "*.spec.ts",
  globalSetup: ["./e2e/support/install-browser.ts", "./e2e/support/global-setup.ts"],
  forbidOnly: Boolean(process.env.CI),
  // Each worker runs a server and a database beside its browser.
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      // The browser talks to the server under test and to nothing else.
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
        "--disable-sync",
        "--no-first-run",
      ],
    },
  },
});
