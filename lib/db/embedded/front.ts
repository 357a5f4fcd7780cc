import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { warn } from "@/lib/config/log";
import { clientMessages, frame, splitReady, startupMessage, startupUser, typeOf } from "./wire";

type Release = () => void;

const SYNC = frame("S");
const ROLLBACK = frame("Q", Buffer.from("ROLLBACK\0"));
const IDLE = frame("Z", Buffer.from("I"));

/** First come, first served. */
function createTurns(): () => Promise<Release> {
  let last: Promise<void> = Promise.resolve();
  return () =>
    new Promise((grant) => {
      last = last.then(() => new Promise<void>((release) => grant(release)));
    });
}

async function execute(pglite: PGlite, message: Buffer): Promise<Buffer> {
  const parts: Buffer[] = [];
  try {
    await pglite.execProtocolRawStream(message, { onRawData: (data) => parts.push(Buffer.from(data)) });
  } catch (error) {
    // SQL errors are answers. This is a crash of the backend, and only recovery from its log makes it sound again.
    warn("the embedded database failed", error);
    process.exit(1);
  }
  return Buffer.concat(parts);
}

/**
 * Lets a pool use PGlite's one backend: a connection owns it from its first message until the backend is idle again.
 * It listens on loopback TCP, which every system has, and admits only the random user name in the URL that it returns.
 */
export async function serveWireProtocol(pglite: PGlite): Promise<{ url: string; stop(): Promise<void> }> {
  const secret = randomBytes(24).toString("hex");
  const greeting = await execute(pglite, startupMessage("postgres"));
  const takeTurn = createTurns();
  const sockets = new Set<net.Socket>();

  function admits(startup: Buffer): boolean {
    const user = Buffer.from(startupUser(startup) ?? "");
    return user.length === secret.length && timingSafeEqual(user, Buffer.from(secret));
  }

  async function converse(socket: net.Socket): Promise<void> {
    const messages = clientMessages(socket);
    const startup = await messages.next();
    if (startup.done || !admits(startup.value)) return;
    socket.write(greeting);
    let release: Release | null = null;
    try {
      for await (const message of messages) {
        const type = typeOf(message);
        if (type === "X") return;
        if (!release) release = await takeTurn();
        if (socket.destroyed) return;
        if (!socket.writableCorked) socket.cork();
        const { body, ready } = splitReady(await execute(pglite, message));
        for (const part of body) socket.write(part);
        // Only Sync and Query are owed a ReadyForQuery. PGlite also sends one after any error.
        const finished = (type === "S" || type === "Q") && ready;
        if (finished) socket.write(ready);
        if (finished || type === "H") socket.uncork();
        if (finished && ready.equals(IDLE)) {
          release();
          release = null;
        }
      }
    } finally {
      if (release) {
        // The client left in mid-transaction. Roll back before Sync, which would commit an implicit transaction,
        // and again after it, since a backend that has met an error ignores everything until Sync.
        for (const message of [ROLLBACK, SYNC, ROLLBACK]) await execute(pglite, message);
        release();
      }
    }
  }

  const server = net.createServer({ noDelay: true }, async (socket) => {
    sockets.add(socket.on("error", () => {}));
    // It rejects only when the connection breaks, which is for the client to report.
    await converse(socket).catch(() => {});
    sockets.delete(socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `postgresql://${secret}@127.0.0.1:${(server.address() as net.AddressInfo).port}/postgres?sslmode=disable`,
    async stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
      await takeTurn();
    },
  };
}
