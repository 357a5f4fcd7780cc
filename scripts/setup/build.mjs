import { rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { ensureInstalled } from "./install.mjs";
import { ensure } from "./lock.mjs";
import { ROOT, runNode } from "./run.mjs";
import { fingerprint, readIfPresent } from "./stamp.mjs";

const INPUTS = [
  ...["app", "components", "examples", "lib", "prisma", "public", "scripts/assemble-dist.ts", "scripts/sdk-types.ts"],
  ...["instrumentation.ts", "next.config.ts", "postcss.config.mjs", "proxy.ts"],
  ...["package.json", "package-lock.json", "tsconfig.json"],
];
const DRAFT = path.join(ROOT, ".next/dist");
const DIST = path.join(ROOT, "dist");

/**
 * Brings `dist/` up to date. It is replaced whole, so an interrupted build leaves the last one as it was.
 * @param {{ force?: boolean }} [options]
 * @returns {Promise<void>}
 */
export async function ensureBuilt({ force = false } = {}) {
  await ensureInstalled();
  const stamp = fingerprint(INPUTS);
  await ensure(
    () => !force && readIfPresent("dist/.stamp") === stamp,
    async () => {
      console.error("Building Toolmark...");
      await runNode(["node_modules/next/dist/bin/next", "build"], { env: { NODE_ENV: "production" } });
      await runNode(["--import", "tsx", "scripts/assemble-dist.ts", DRAFT]);
      await writeFile(path.join(DRAFT, ".stamp"), stamp);
      await rm(path.join(DIST, ".stamp"), { force: true });
      await rm(DIST, { recursive: true, force: true });
      await rename(DRAFT, DIST);
    },
  );
}
