import { type Attributes, SpanKind } from "@opentelemetry/api";
import type { Random } from "@/lib/stats/random";

/**
 * A span on a clock that moves only when told to. The SDK's spans would do, but their limits and sampling follow
 * the server's own OTEL_* settings, and the demo has to be the same everywhere.
 */
export class VirtualSpan {
  readonly id: string;
  readonly traceId: string;
  readonly children: VirtualSpan[] = [];
  /** Milliseconds since 1970: the span's clock while it is open, and its end afterwards */
  now: number;
  error?: { type: string; message: string };

  constructor(
    readonly random: Random,
    readonly name: string,
    readonly start: number,
    readonly attributes: Attributes,
    readonly kind = SpanKind.INTERNAL,
    readonly parent?: VirtualSpan,
  ) {
    this.id = random.hex(16);
    this.traceId = parent?.traceId ?? random.hex(32);
    this.now = start;
  }

  /** Children that are all opened before the first of them ends run side by side. */
  child(name: string, attributes: Attributes, kind = SpanKind.INTERNAL): VirtualSpan {
    const child = new VirtualSpan(this.random, name, this.wait(1, 3).now, attributes, kind, this);
    this.children.push(child);
    return child;
  }

  wait(minMs: number, maxMs = minMs): this {
    this.now += this.random.skewed(minMs, maxMs);
    return this;
  }

  set(attributes: Attributes): this {
    Object.assign(this.attributes, attributes);
    return this;
  }

  fail(type: string, message: string): this {
    this.error = { type, message };
    return this.set({ "error.type": type });
  }

  end(): void {
    this.wait(1, 3);
    if (this.parent) this.parent.now = Math.max(this.parent.now, this.now);
  }

  /** In the order in which an exporter would see them: children first. */
  all(): VirtualSpan[] {
    return [...this.children.flatMap((child) => child.all()), this];
  }
}

/** A root span, with the resource that sent it. */
export type VirtualTrace = { resource: Attributes; root: VirtualSpan };
