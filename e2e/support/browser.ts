import { existsSync } from "node:fs";
import path from "node:path";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

/** A Chromium that is already on this machine. Without one, Playwright's own is used. */
export function findChromium(): string | undefined {
  if (process.env.TOOLMARK_CHROMIUM) return process.env.TOOLMARK_CHROMIUM;
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => path.join(folder, command)));
  return [...onPath, ...USUAL_PLACES].find((file) => existsSync(file));
}
