import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync } from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

// PGlite has no lock of its own, and a second process on its files silently loses rows. This lock is a listening
// socket, which the system closes however its process ends. Paths are relative, as a socket's is cut near 100 bytes.

type Unlock = () => Promise<void>;
/** The lock, or else the process id of the server that has it, where that is known. */
type Attempt = { unlock: Unlock } | { heldBy: number | null };

const FOLDER = "lock";
/** Enough for two processes that start together to settle which of them goes on. */
const CONTENTION_MS = 1_500;
/** The database of a killed server finishes its statement and writes a checkpoint before it lets go. */
const ORPHAN_MS = 60_000;

async function listen(address: string): Promise<Unlock> {
  const server = net.createServer((socket) => socket.destroy());
  await once(server.listen(address), "listening");
  return () => new Promise((resolve) => server.close(() => resolve()));
}

function answers(address: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = net.connect(address, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", ({ code }: NodeJS.ErrnoException) => resolve(code !== "ECONNREFUSED" && code !== "ENOENT"));
  });
}

/** Each contender listens under a name of its own before it looks for others, so two can never both find none. */
async function trySocket(): Promise<Attempt> {
  mkdirSync(FOLDER, { recursive: true });
  const mine = `${process.ppid}-${randomBytes(6).toString("hex")}`;
  const unlock = await listen(`${FOLDER}/${mine}`);
  for (const other of readdirSync(FOLDER).filter((name) => name !== mine)) {
    if (await answers(`${FOLDER}/${other}`)) {
      await unlock();
      return { heldBy: Number.parseInt(other, 10) };
    }
    rmSync(`${FOLDER}/${other}`, { force: true });
  }
  // A contender that called between our bind and our listen has taken the socket for a dead one.
  if (existsSync(`${FOLDER}/${mine}`)) return { unlock };
  await unlock();
  return { heldBy: null };
}

/** Windows has named pipes instead, which leave no file behind and refuse a second listener. */
async function tryPipe(): Promise<Attempt> {
  const name = createHash("sha256").update(realpathSync.native(".").toLowerCase()).digest("hex");
  try {
    return { unlock: await listen(`\\\\.\\pipe\\toolmark-${name}`) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return { heldBy: null };
    throw error;
  }
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

export async function lockWorkingDirectory(): Promise<Unlock> {
  const started = Date.now();
  for (;;) {
    const attempt = await (process.platform === "win32" ? tryPipe() : trySocket());
    if ("unlock" in attempt) return attempt.unlock;
    const { heldBy } = attempt;
    if (Date.now() - started > (heldBy && hasEnded(heldBy) ? ORPHAN_MS : CONTENTION_MS)) {
      throw new Error(
        `it is in use by another Toolmark${heldBy ? ` (process ${heldBy})` : ""}; stop that one or set TOOLMARK_DATA_DIR`,
      );
    }
    await sleep(50 + Math.random() * 200);
  }
}
