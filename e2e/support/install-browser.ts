import { execFileSync } from "node:child_process";
import { findChromium } from "./browser";

/** Playwright's global set-up. Its installer does nothing when the browser is already there. */
export default function installBrowser(): void {
  if (findChromium()) return;
  try {
    execFileSync(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "--only-shell", "chromium"], {
      stdio: "inherit",
    });
  } catch {
    throw new Error("No browser was found or could be downloaded. Install Chromium, or name one in TOOLMARK_CHROMIUM.");
  }
}
