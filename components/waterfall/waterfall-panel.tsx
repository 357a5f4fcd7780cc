"use client";

import { ChartNoAxesGantt } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import useSWR from "swr";
import { requestAll } from "@/components/api/client";
import { Boundary } from "@/components/ui/boundary";
import { EmptyState, ErrorState, Skeleton } from "@/components/ui/states";
import type { SpanRow } from "@/lib/spans/schema";
import type { Span } from "./tree";
import { type Selection, Waterfall } from "./waterfall";

type Props = Selection & {
  url: string;
  /** For a list whose rows do not name their trace. */
  traceId?: string;
  /** The spans are fetched again when this changes, and only then. */
  version: number;
};

export function WaterfallPanel({ url, traceId = "", version, ...selection }: Props): ReactNode {
  async function load(): Promise<{ spans: Span[]; version: number }> {
    const rows = await requestAll<SpanRow | Span>(url);
    return { spans: rows.map((row) => ({ trace_id: traceId, ...row })), version };
  }
  const { data, error, isValidating, mutate } = useSWR<Awaited<ReturnType<typeof load>>, Error>(url, load, {
    revalidateOnFocus: false,
    revalidateIfStale: false,
    // The default would hash thousands of spans.
    compare: Object.is,
  });
  const outdated = data !== undefined && data.version !== version && !isValidating && !error;
  useEffect(() => {
    if (outdated) mutate();
  }, [outdated, mutate]);

  if (!data)
    return error ? (
      <ErrorState title="The spans could not be loaded" error={error} retry={mutate} />
    ) : (
      <Skeleton label="Loading the spans" />
    );
  if (data.spans.length === 0)
    return (
      <EmptyState icon={ChartNoAxesGantt} title="No spans">
        Nothing here came from a trace.
      </EmptyState>
    );
  return (
    <Boundary name="The waterfall">
      <Waterfall spans={data.spans} {...selection} />
    </Boundary>
  );
}
