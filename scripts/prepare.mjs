import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import path from "node:path";
import { ensureBuilt } from "./setup/build.mjs";
import { ensureClient } from "./setup/install.mjs";
import { readIfPresent } from "./setup/stamp.mjs";

// npm runs this after an install in the checkout, before `npm pack`, and in its clone of a git URL.

const { env } = process;

/**
 * `npm install -g GIT_URL` leaks --global into npm's inner install, which makes the global package folder a link to
 * the temporary clone. The package would be unpacked through that link, and vanish with the clone.
 * @returns {void}
 */
function undoGlobalLink() {
  const prefix = env.npm_config_global_prefix;
  if (env.npm_config_global !== "true" || !prefix || !path.basename(process.cwd()).startsWith("git-clone")) return;
  const link = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "toolmark");
  if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(link) === process.cwd()) {
    unlinkSync(link);
    mkdirSync(link);
  }
}

const installingHere = env.INIT_CWD === process.cwd() && env.npm_command !== "pack" && env.npm_command !== "publish";
undoGlobalLink();
if (!installingHere || env.npm_config_global === "true") await ensureBuilt();
else if (readIfPresent("node_modules/prisma/package.json")) await ensureClient();
