import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Settings } from "./settings";

/** What stored keys are encrypted with: the setting, or a file in the data directory that is made on first use. */
export function secretOf({ secret, dataDir }: Pick<Settings, "secret" | "dataDir">): string {
  if (secret) return secret;
  const file = path.join(/* turbopackIgnore: true */ dataDir, "secret");
  if (!existsSync(file)) generate(file);
  const stored = readFileSync(file, "utf8").trim();
  if (stored.length < 32) throw new Error(`${file} must hold at least 32 characters`);
  return stored;
}

/** A link appears whole and never replaces a file, so two servers that race end up with one secret. */
function generate(file: string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  const draft = `${file}-${randomBytes(6).toString("hex")}`;
  writeFileSync(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}
