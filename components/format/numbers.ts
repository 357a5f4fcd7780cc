import type { ExactNumber } from "@/lib/json/exact";

const whole = new Intl.NumberFormat("en-US");
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const cents = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const small = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  minimumSignificantDigits: 2,
  maximumSignificantDigits: 2,
});

/** The exact parser may keep a measurement such as 1e-7 as digits; arithmetic wants the nearest double. */
export function toNumber(value: number | ExactNumber): number {
  return typeof value === "number" ? value : Number(value.digits);
}

export function formatCount(count: number): string {
  return whole.format(count);
}

export function formatTokens(count: number): string {
  return count < 10_000 ? whole.format(count) : compact.format(count);
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Two significant digits below ten cents, so that a small cost is never rounded to nothing. */
export function formatCost(cost: number): string {
  const dollars = toNumber(cost);
  return dollars === 0 || dollars >= 0.1 ? cents.format(dollars) : small.format(dollars);
}

export function formatDuration(duration: number): string {
  const ms = toNumber(duration);
  if (ms === 0) return "0 ms";
  if (ms < 0.001) return `${Math.round(ms * 1e6)} ns`;
  if (ms < 0.9995) return `${Math.round(ms * 1000)} µs`;
  if (ms < 9.95) return `${Number(ms.toFixed(1))} ms`;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 1440) return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
  const hours = Math.round(minutes / 60);
  return `${formatCount(Math.floor(hours / 24))}d ${hours % 24}h`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
