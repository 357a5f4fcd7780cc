/** Undefined for a span that ends before it starts, or that has no start. */
export function durationMs(startNs: bigint, endNs: bigint): number | undefined {
  return startNs > 0n && endNs >= startNs ? Number(endNs - startNs) / 1e6 : undefined;
}

export function dateOf(ns: bigint): Date {
  return new Date(Number(ns / 1_000_000n));
}

export function compare<T extends bigint | string | number>(a: T, b: T): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** When some spans began and how long they took together, leaving out times that cannot be true. */
export function extentOf(spans: { start: bigint; end: bigint }[]): { startedAt: Date; durationMs: number | null } {
  let first: bigint | undefined;
  let last: bigint | undefined;
  for (const { start, end } of spans) {
    if (start === 0n) continue;
    if (first === undefined || start < first) first = start;
    if (end >= start && (last === undefined || end > last)) last = end;
  }
  return { startedAt: dateOf(first ?? 0n), durationMs: first && last ? (durationMs(first, last) ?? null) : null };
}
