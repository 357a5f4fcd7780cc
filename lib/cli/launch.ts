import { once } from "node:events";
import net from "node:net";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { causeOf } from "@/lib/config/log";
import { parseSettings, type Settings } from "@/lib/config/settings";

/** Next.js would report this with a stack trace. */
async function checkPortIsFree({ host, port }: Settings): Promise<void> {
  const probe = net.createServer((socket) => socket.destroy());
  await once(probe.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      error.code === "EADDRINUSE"
        ? `port ${port} is in use; choose another with PORT or --port`
        : `cannot listen on ${host}, port ${port}: ${causeOf(error)}`,
    );
  });
  await once(probe.close(), "close");
}

/** Checks the options and settings, and leaves them in the environment as the Next.js server has to find them. */
export async function prepareLaunch(args: string[]): Promise<Settings> {
  const { values } = parseArgs({ args, options: { port: { type: "string", short: "p" }, host: { type: "string" } } });
  const { env } = process;
  const settings = parseSettings({
    ...env,
    PORT: values.port ?? env.PORT,
    TOOLMARK_HOST: values.host ?? env.TOOLMARK_HOST,
  });
  await checkPortIsFree(settings);
  // Where memory is plentiful V8 lets garbage grow to several times the live heap. This bounds that, and sets no limit.
  setFlagsFromString("--heap-growing-percent=40");
  Object.assign(env, {
    PORT: String(settings.port),
    TOOLMARK_HOST: settings.host,
    // Absolute by now, as the server changes its working directory.
    TOOLMARK_DATA_DIR: settings.dataDir,
    HOSTNAME: settings.host,
    NEXT_MANUAL_SIG_HANDLE: "1",
    NEXT_TELEMETRY_DISABLED: "1",
  });
  return settings;
}
