import { mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "./run.mjs";

const LOCK = path.join(ROOT, ".next-setup-lock");
/** The holder touches the lock every second. One left untouched for this long belongs to a process that was killed. */
const STALE_MS = 20_000;

/** @returns {boolean} */
function tryLock() {
  const touched = statSync(LOCK, { throwIfNoEntry: false })?.mtimeMs;
  if (touched !== undefined && Date.now() - touched > STALE_MS) unlock();
  try {
    mkdirSync(LOCK);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "EEXIST") return false;
    throw error;
  }
}

/** @returns {void} */
function unlock() {
  rmSync(LOCK, { recursive: true, force: true });
}

/**
 * Does `work` unless `isDone`, while no other process installs or builds in this checkout.
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function ensure(isDone, work) {
  if (isDone()) return;
  for (let tries = 0; !tryLock(); tries++) {
    if (tries === 0) console.error("Waiting for another process that is setting up this checkout...");
    await sleep(250 + Math.random() * 500);
  }
  const touching = setInterval(() => utimesSync(LOCK, new Date(), new Date()), 1_000);
  process.on("exit", unlock);
  try {
    if (!isDone()) await work();
  } finally {
    clearInterval(touching);
    process.off("exit", unlock);
    unlock();
  }
}
