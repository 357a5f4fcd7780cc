import { writeFileSync } from "node:fs";
import path from "node:path";
import { ensure } from "./lock.mjs";
import { ROOT, runNode } from "./run.mjs";
import { fingerprint, readIfPresent } from "./stamp.mjs";

const CLIENT_STAMP = "lib/db/generated/.stamp";

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean, devOptional?: boolean }>}
 */
function packagesIn(lockFile) {
  return JSON.parse(readIfPresent(lockFile) ?? "{}").packages ?? {};
}

/** @returns {boolean} */
function isInstalled() {
  // npm writes this list last, whoever ran it.
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([name, { version, optional }]) => name === "" || optional || installed[name]?.version === version,
  );
}

/** @returns {Promise<void>} */
async function install() {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this through npm, or run `npm ci` first.");
  console.error("Installing dependencies...");
  // The flags undo what an outer npm may pass down. No dependency needs its install script, and Prisma's downloads.
  const flags = ["--include=dev", "--ignore-scripts", "--global=false", "--dry-run=false", "--no-audit", "--no-fund"];
  await runNode([npm, "ci", "--prefix", ROOT, ...flags]);
}

/** @returns {Promise<void>} */
export async function ensureClient() {
  const stamp = fingerprint(["prisma/schema.prisma", "package-lock.json"]);
  await ensure(
    () => readIfPresent(CLIENT_STAMP) === stamp,
    async () => {
      await runNode(["node_modules/prisma/build/index.js", "generate", "--no-hints"], {
        // Generating never runs the native schema engine, but downloads it unless this names an executable.
        env: { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
      });
      writeFileSync(path.join(ROOT, CLIENT_STAMP), stamp);
    },
  );
}

/**
 * Brings the dependencies and the Prisma client up to date.
 * @returns {Promise<void>}
 */
export async function ensureInstalled() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`toolmark: needs Node.js 20.19 or later, and this is ${process.version}`);
    process.exit(1);
  }
  await ensure(isInstalled, install);
  await ensureClient();
}
