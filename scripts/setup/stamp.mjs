import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./run.mjs";

const NOT_INPUT = /\.test\.tsx?$|^(generated|node_modules)$/;

/**
 * A hash of the names and contents of these files and folders. File times would change with every checkout.
 * @param {string[]} inputs
 * @returns {string}
 */
export function fingerprint(inputs) {
  const hash = createHash("sha256");
  /** @param {string} name */
  function add(name) {
    const file = path.join(ROOT, name);
    if (!existsSync(file) || NOT_INPUT.test(path.basename(name))) return;
    if (statSync(file).isDirectory()) for (const child of readdirSync(file).sort()) add(`${name}/${child}`);
    else hash.update(`\0${name}\0`).update(readFileSync(file));
  }
  inputs.forEach(add);
  return hash.digest("hex");
}

/**
 * @param {string} name
 * @returns {string | null} Null when the checkout has no such file.
 */
export function readIfPresent(name) {
  const file = path.join(ROOT, name);
  return existsSync(file) ? readFileSync(file, "utf8") : null;
}
