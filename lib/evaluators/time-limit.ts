import { createContext, Script } from "node:vm";

export const TIME_LIMIT_MS = 500;
const STRIKES = 3;
const REST_MS = 60_000;
const KEPT = 200;

// Only `work` runs here, which is our own code. A script is the one way to interrupt a synchronous call.
const holder = createContext({});
const call = new Script("work()");

function limited<T>(work: () => T): T {
  holder.work = work;
  try {
    return call.runInContext(holder, { timeout: TIME_LIMIT_MS });
  } finally {
    holder.work = undefined;
  }
}

type Entry<Compiled> = { compiled?: Compiled | undefined; strikes: number; struckAt: number };

/**
 * Compiles users' patterns or schemas once each, and applies them under a time limit. One that keeps running into the
 * limit is refused for a while, since a long selection would otherwise hold the event loop at every item.
 */
export function timeLimited<Compiled>(what: string, compile: (source: string) => Compiled) {
  const entries = new Map<string, Entry<Compiled>>();
  const tooSlow = `The ${what} takes longer than ${TIME_LIMIT_MS} ms`;
  return <T>(source: string, use: (compiled: Compiled) => T): T => {
    const entry = entries.get(source) ?? { strikes: 0, struckAt: 0 };
    entries.set(source, entry);
    if (entries.size > KEPT) entries.delete(entries.keys().next().value as string);
    if (Date.now() - entry.struckAt > REST_MS) entry.strikes = 0;
    if (entry.strikes >= STRIKES) throw new Error(`${tooSlow} again and again, and is not tried for a minute`);
    try {
      return limited(() => {
        entry.compiled ??= compile(source);
        return use(entry.compiled);
      });
    } catch (error) {
      if ((error as { code?: unknown }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      // It was stopped anywhere, perhaps halfway through changing itself.
      Object.assign(entry, { compiled: undefined, strikes: entry.strikes + 1, struckAt: Date.now() });
      throw new Error(tooSlow);
    }
  };
}
