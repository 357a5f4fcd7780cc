import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { isProviderVariable } from "./provider-variables";

export type Environment = Record<string, string | undefined>;
export type Launched = {
  pid: number;
  /** Standard output and standard error so far. */
  output(): string;
  /** Rejects with the output if the process ends before it prints its banner. */
  ready(): Promise<void>;
  /** Settles once the process and all that share its output have ended. The code is null after a signal. */
  exited: Promise<number | null>;
  signal(signal: NodeJS.Signals, target?: "process" | "group"): void;
};

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => net.createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as net.AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** The developer's own settings must not reach a server under test: DATABASE_URL could name real data. */
function cleanEnvironment(): Environment {
  const ours = /^(TOOLMARK_|OTEL_|DATABASE_URL$|PORT$|NODE_ENV$|INIT_CWD$)/;
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !ours.test(name) && !isProviderVariable(name)),
  );
}

/** Starts a command in a process group of its own, which does not outlive this process. */
export function launch([command = "", ...args]: string[], env: Environment, cwd?: string): Launched {
  const grouped = process.platform !== "win32";
  const child = spawn(command, args, {
    cwd,
    env: { ...cleanEnvironment(), ...env } as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
    detached: grouped,
  });
  const pid = child.pid as number;
  let output = "";
  let ended = false;

  function signal(name: NodeJS.Signals, target: "process" | "group" = "process"): void {
    if (ended) return;
    try {
      process.kill(target === "group" && grouped ? -pid : pid, name);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }
  const killAll = (): void => signal("SIGKILL", "group");
  process.on("exit", killAll);

  const announced = new Promise<void>((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        if (output.includes(" is ready at ")) resolve();
      });
    }
  });
  const exited = once(child, "close").then(([code]): number | null => {
    ended = true;
    process.off("exit", killAll);
    return code;
  });
  const failed = (code: number | null): Promise<never> =>
    Promise.reject(new Error(`The server ended with code ${code} before it was ready:\n${output}`));
  return { pid, output: () => output, ready: () => Promise.race([announced, exited.then(failed)]), exited, signal };
}
