import { type Server, startServer } from "@/e2e/support/server";
import type { Scratch } from "@/lib/testing/scratch";

/** So long that nothing is packed while something else is being timed. */
const NEVER_IDLE = 86_400;

export async function withServer<T>(
  { dataDir, databaseUrl }: Scratch,
  work: (server: Server) => Promise<T>,
  idleSeconds = NEVER_IDLE,
): Promise<T> {
  const server = await startServer({ dataDir, databaseUrl, env: { TOOLMARK_IDLE_SECONDS: `${idleSeconds}` } });
  try {
    return await work(server);
  } catch (error) {
    console.error(`The server's output:\n${server.output().slice(-4000)}`);
    throw error;
  } finally {
    await server.stop();
  }
}
