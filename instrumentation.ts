/** Next.js calls this once, and answers no request until it has returned. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === "nodejs") {
    const { start } = await import("@/lib/server/start");
    await start();
  }
}
