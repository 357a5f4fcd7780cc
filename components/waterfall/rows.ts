import { toNumber } from "@/components/format/numbers";
import { buildForest, type Span, type TreeNode } from "./tree";

/** A shorter pause between traces is drawn to scale. After a longer one the axis starts again. */
const IDLE_MS = 1000;

export type NodeRow = Pick<TreeNode, "key" | "span" | "cycle"> & {
  type: "node";
  parentKey: string | null;
  depth: number;
  /** Its descendants are the rows that directly follow it. */
  descendants: number;
  errorsBelow: number;
  /** Milliseconds along the axis. Null for a gap, and for a span with no start time. */
  offset: number | null;
};
export type Row = NodeRow | { type: "idle"; key: string; ms: number };
export type Layout = { rows: Row[]; axisMs: number };

type Extent = { start: bigint; end: bigint };
type Trace = { roots: TreeNode[]; extent: Extent | null };

const toMs = (nanos: bigint): number => Number(nanos) / 1e6;

/** OTLP's zero means unset; drawn at 1970, such a span would flatten every other bar. */
function extentOf(span: Span | null): Extent | null {
  if (!span || span.start_ns === "0") return null;
  const start = BigInt(span.start_ns);
  return { start, end: start + BigInt(Math.round(toNumber(span.duration_ms ?? 0) * 1e6)) };
}

function cover(a: Extent | null, b: Extent | null): Extent | null {
  if (!a || !b) return a ?? b;
  return { start: (a.start < b.start ? a : b).start, end: (a.end > b.end ? a : b).end };
}

function tracesOf(spans: Span[]): Trace[] {
  const traces = new Map<string, Trace>();
  for (const root of buildForest(spans)) {
    const trace = traces.get(root.traceId) ?? { roots: [], extent: null };
    trace.roots.push(root);
    traces.set(root.traceId, trace);
  }
  for (const span of spans) {
    const trace = traces.get(span.trace_id);
    if (trace) trace.extent = cover(trace.extent, extentOf(span));
  }
  return [...traces.values()].sort((a, b) => Number((a.extent?.start ?? 0n) - (b.extent?.start ?? 0n)));
}

/** Depth first, without recursion: a chain may be as deep as the trace is long. */
function flatten(roots: TreeNode[], origin: bigint): NodeRow[] {
  const rows = new Map<string | null, NodeRow>();
  const stack = roots.toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    const { key, span, cycle } = node;
    const parentKey = node.parent?.key ?? null;
    const extent = extentOf(span);
    const depth = (rows.get(parentKey)?.depth ?? -1) + 1;
    const offset = extent && toMs(extent.start - origin);
    rows.set(key, { type: "node", key, span, cycle, parentKey, depth, descendants: 0, errorsBelow: 0, offset });
    for (const child of node.children.toReversed()) stack.push(child);
  }
  const ordered = [...rows.values()];
  for (const row of ordered.toReversed()) {
    const parent = rows.get(row.parentKey);
    if (!parent) continue;
    parent.descendants += row.descendants + 1;
    parent.errorsBelow += row.errorsBelow + (row.span?.failed ? 1 : 0);
  }
  return ordered;
}

/** One scale for all traces, as long as their longest stretch of work, so idle time takes no room. */
export function layOut(spans: Span[]): Layout {
  const rows: Row[] = [];
  let stretch: Extent | null = null;
  let axisMs = 0;
  for (const { roots, extent } of tracesOf(spans)) {
    const idle: number = stretch && extent ? toMs(extent.start - stretch.end) : 0;
    if (idle > IDLE_MS) rows.push({ type: "idle", key: `idle-${rows.length}`, ms: idle });
    stretch = idle > IDLE_MS ? extent : cover(stretch, extent);
    if (stretch) axisMs = Math.max(axisMs, toMs(stretch.end - stretch.start));
    for (const row of flatten(roots, stretch?.start ?? 0n)) rows.push(row);
  }
  return { rows, axisMs: axisMs || 1 };
}

export function visibleRows(rows: Row[], folded: ReadonlySet<string>): Row[] {
  let skipTo = -1;
  return rows.filter((row, position) => {
    if (position <= skipTo) return false;
    if (row.type === "node" && folded.has(row.key)) skipTo = position + row.descendants;
    return true;
  });
}

export function ancestorKeys(rows: Row[], key: string): Set<string> {
  const target = rows.findIndex((row) => row.key === key);
  const above = rows.filter(
    (row, position) => row.type === "node" && position < target && target <= position + row.descendants,
  );
  return new Set(above.map((row) => row.key));
}

/** Round times for at most `most` marks on the axis, the first at zero. */
export function ticks(axisMs: number, most: number): number[] {
  const rough = axisMs / most;
  const unit = rough >= 3_600_000 ? 3_600_000 : rough >= 50_000 ? 60_000 : 1;
  const power = unit * 10 ** Math.floor(Math.log10(rough / unit));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil(axisMs / step) }, (_, position) => position * step);
}
