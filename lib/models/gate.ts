import { setTimeout as sleep } from "node:timers/promises";
import { shared } from "@/lib/config/shared";
import type { Project } from "@/lib/projects/schema";
import type { Connection } from "./schema";

/** Rather than wait longer than this for a provider, a call fails and says so. */
export const MAX_PAUSE_MS = 120_000;

/** Lets a limited number of calls through, first come first served, and holds them all while a provider throttles. */
export class Gate {
  private running = 0;
  private readonly waiting = new Set<() => void>();
  private pausedUntil = 0;

  constructor(private limit: number) {}

  resize(limit: number): void {
    this.limit = limit;
    this.admit();
  }

  pause(ms: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + ms);
  }

  resume(): void {
    this.pausedUntil = 0;
  }

  async through<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    await this.turn(signal);
    try {
      for (let left = this.pausedUntil - Date.now(); left > 0; left = this.pausedUntil - Date.now()) {
        if (left > MAX_PAUSE_MS) throw new Error(`The provider asked for no calls for ${Math.ceil(left / 1000)} s`);
        await sleep(left, undefined, { signal });
      }
      return await work();
    } finally {
      this.running--;
      this.admit();
    }
  }

  private turn(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(enter);
        reject(signal.reason);
      };
      const enter = (): void => {
        signal.removeEventListener("abort", leave);
        resolve();
      };
      signal.addEventListener("abort", leave, { once: true });
      this.waiting.add(enter);
      this.admit();
    });
  }

  private admit(): void {
    for (const enter of this.waiting) {
      if (this.running >= this.limit) return;
      this.waiting.delete(enter);
      this.running++;
      enter();
    }
  }
}

const gates = shared("model gates", () => new Map<string, Gate>());

/** A connection of the environment has one key, and so one gate for all projects. */
export function gateOf(project: Project, { name, source, concurrency }: Connection): Gate {
  const id = source === "environment" ? name : `${project.id}/${name}`;
  const gate = gates.get(id) ?? new Gate(concurrency);
  gates.set(id, gate);
  gate.resize(concurrency);
  return gate;
}
