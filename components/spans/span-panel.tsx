"use client";

import clsx from "clsx";
import { Maximize2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/api/use-project";
import { ONCE, useRecord } from "@/components/api/use-record";
import { Boundary } from "@/components/ui/boundary";
import { Button, ButtonLink } from "@/components/ui/button";
import { ErrorState, Skeleton } from "@/components/ui/states";
import { ClippedNote } from "@/components/values/clipped-note";
import { KINDS } from "@/components/waterfall/kinds";
import { splitSpanKey } from "@/components/waterfall/span-key";
import type { SpanDetail } from "@/lib/spans/schema";
import { SpanTabs } from "./span-tabs";

const CLIP = 10_000;

type Props = { spanKey: string; onClose: () => void; linkToTrace?: boolean; className: string };

export function SpanPanel({ spanKey, onClose, linkToTrace = false, className }: Props): ReactNode {
  const project = useProject();
  const { trace_id, span_id } = splitSpanKey(spanKey);
  const [traceId, spanId] = [trace_id, span_id].map(encodeURIComponent);
  const [wholeKey, setWholeKey] = useState<string | null>(null);
  const url = `${project.api}/traces/${traceId}/spans/${spanId}${wholeKey === spanKey ? "" : `?clip=${CLIP}`}`;
  // The previous span stays while the next loads, so that the arrow keys do not make the panel flicker.
  const { data, error, isLoading, mutate } = useRecord<SpanDetail>(url, { ...ONCE, keepPreviousData: true });
  const span = error ? undefined : data;
  const { icon: Icon, label, colour } = KINDS[span?.kind ?? "other"];
  return (
    <section
      aria-label="Span"
      aria-busy={isLoading}
      className={clsx("flex min-h-0 shrink-0 flex-col bg-page", className)}
    >
      <div className="flex h-9 shrink-0 items-end pr-2 pl-4">
        <div className="mr-auto flex h-7 min-w-0 items-center gap-2">
          <Icon className={colour} />
          <h2 className="truncate font-medium" title={span?.name}>
            {span?.name || "Span"}
          </h2>
          {span && span.kind !== "other" && <span className="shrink-0 text-xs text-muted">{label}</span>}
        </div>
        {linkToTrace && (
          <ButtonLink
            look="icon"
            aria-label="Open the trace"
            title="Open the trace"
            href={`${project.href}/traces/${traceId}?span=${spanId}`}
            prefetch={false}
          >
            <Maximize2 />
          </ButtonLink>
        )}
        <Button look="icon" aria-label="Close the span" title="Close (Esc)" onClick={onClose}>
          <X />
        </Button>
      </div>
      {error && <ErrorState title="The span could not be loaded" error={error} retry={mutate} />}
      {!error && !span && <Skeleton label="Loading the span" />}
      {span && (
        <Boundary key={span.id} name="The span">
          <SpanTabs span={span} />
        </Boundary>
      )}
      {span?.clipped && (
        <div className="border-t px-4 py-2">
          <ClippedNote loading={isLoading} error={undefined} onLoad={() => setWholeKey(spanKey)} />
        </div>
      )}
    </section>
  );
}
