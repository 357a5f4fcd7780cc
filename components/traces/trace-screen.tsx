"use client";

import { Download, MessagesSquare, SearchX } from "lucide-react";
import { useRouter } from "next/navigation";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { TraceMarks } from "@/components/annotate/span-marks";
import { isNotFound, withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { polling, useRecord } from "@/components/api/use-record";
import { Duration } from "@/components/conversations/totals";
import { formatCount } from "@/components/format/numbers";
import { Neighbours } from "@/components/lists/neighbours";
import { ScreenHeader } from "@/components/shell/screen-header";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import { SpanPanel } from "@/components/spans/span-panel";
import { ButtonLink, buttonClass } from "@/components/ui/button";
import { Fact, Facts, Time } from "@/components/ui/facts";
import { EmptyState, ErrorState, Skeleton, StaleBadge } from "@/components/ui/states";
import { RawProvider, RawToggle } from "@/components/values/raw";
import { spanKey, splitSpanKey } from "@/components/waterfall/span-key";
import { WaterfallPanel } from "@/components/waterfall/waterfall-panel";
import type { TraceSummary } from "@/lib/spans/schema";
import { useTraceList } from "./list-context";

function TraceFacts({ trace }: { trace: TraceSummary }): ReactNode {
  return (
    <div className="shrink-0 space-y-2 border-b px-4 py-3">
      <Facts>
        <Fact name="Started">
          <Time iso={trace.started_at} />
        </Fact>
        <Fact name="Duration">
          <Duration ms={trace.duration_ms} />
        </Fact>

        <Fact name="Errors">{formatCount(trace.error_count)}</Fact>
        {trace.service && <Fact name="Service">{trace.service}</Fact>}
        <Fact name="Trace id">
          <span className="font-mono text-xs select-all">{trace.id}</span>
        </Fact>
      </Facts>
      <TraceMarks traceId={trace.id} />
    </div>
  );
}

export function TraceScreen({ id }: { id: string }): ReactNode {
  const router = useRouter();
  const project = useProject();
  const { list, listHref, hrefOf } = useTraceList();
  const url = `${project.api}/traces/${id}`;
  const { data: trace, error, mutate } = useRecord<TraceSummary>(`${url}/summary`, polling());
  const [span, setSpan] = useQueryState("span");
  useShortcut(KEYS.back, () => (span ? setSpan(null) : router.push(listHref, { scroll: false })));
  const selected = trace && span ? spanKey({ trace_id: trace.id, span_id: span }) : null;

  function body(): ReactNode {
    if (trace) {
      return (
        <div className="flex min-h-0 flex-1 max-lg:flex-col">
          <div className="flex min-h-0 min-w-0 flex-1 flex-col">
            <WaterfallPanel
              url={`${url}/spans`}
              traceId={trace.id}
              version={trace.span_count}
              selected={selected}
              onSelect={(key) => setSpan(splitSpanKey(key).span_id)}
            />
          </div>
          {selected && (
            <SpanPanel
              spanKey={selected}
              onClose={() => setSpan(null)}
              className="max-lg:h-3/5 max-lg:border-t lg:w-[42%] lg:border-l"
            />
          )}
        </div>
      );
    }
    if (!error) return <Skeleton label="Loading the trace" />;
    if (!isNotFound(error)) return <ErrorState title="The trace could not be loaded" error={error} retry={mutate} />;
    return (
      <EmptyState
        icon={SearchX}
        title="This project has no such trace"
        actions={<ButtonLink href={listHref}>See all traces</ButtonLink>}
      >
        If it is still on its way, it will appear here by itself.
      </EmptyState>
    );
  }

  return (
    <RawProvider>
      <ScreenHeader
        title={trace?.name || "Trace"}
        parent={{ label: "Traces", href: listHref }}
        note={trace && <StaleBadge error={error} />}
      >
        {trace?.conversation_id && (
          <ButtonLink
            look="quiet"
            href={withQuery(`${project.href}/conversations/${trace.conversation_id}`, { span: selected })}
          >
            <MessagesSquare /> <span className="max-lg:sr-only">Conversation</span>
          </ButtonLink>
        )}
        {trace && (
          <>
            <a href={url} download={`trace-${id}.json`} title="Download as OTLP/JSON" className={buttonClass("quiet")}>
              <Download /> <span className="max-lg:sr-only">Download</span>
            </a>
            <RawToggle />
          </>
        )}
        <Neighbours list={list} id={id} hrefOf={hrefOf} />
      </ScreenHeader>
      {trace && <TraceFacts trace={trace} />}
      {body()}
    </RawProvider>
  );
}
