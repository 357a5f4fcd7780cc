import clsx from "clsx";
import { CircleDashed, CircleX, Repeat, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import { formatCount, formatDuration, plural, toNumber } from "@/components/format/numbers";
import { Badge } from "@/components/ui/badge";
import { Chevron } from "@/components/ui/chevron";
import { KINDS } from "./kinds";
import type { NodeRow } from "./rows";
import type { Span } from "./tree";

export const ROW_PX = 26;
export const COLUMNS =
  "grid grid-cols-[minmax(0,1fr)_3rem_40%] gap-x-2 pr-3 @3xl:grid-cols-[minmax(0,1fr)_4rem_48%] @5xl:grid-cols-[minmax(0,1fr)_4rem_58%]";

const INDENT_PX = 12;
/** Deeper rows stop moving right and show their depth as a number. */
const MAX_INDENT = 10;
/** OpenTelemetry names these spans "{operation} {name}". Where room is short, the icon stands for the operation. */
const OPERATION = /^(execute_tool|invoke_agent) (?=.)/;

function Name({ row, span }: { row: NodeRow; span: Span }): ReactNode {
  const { icon: Icon, label, colour } = KINDS[span.kind];
  const operation = OPERATION.exec(span.name)?.[0] ?? "";
  return (
    <>
      {span.failed ? (
        <CircleX className="text-bad" role="img" aria-label={`Failed ${label}`} />
      ) : (
        <Icon className={colour} role="img" aria-label={label} />
      )}
      <span title={span.name} className={clsx("truncate", span.failed && "text-bad")}>
        <span className="@max-2xl:hidden">{operation}</span>
        {span.name.slice(operation.length) || "Unnamed"}
      </span>
      {span.model && !span.name.includes(span.model) && (
        <span className="min-w-0 flex-1 truncate text-muted @max-xl:hidden">{span.model}</span>
      )}
      {row.cycle && (
        <Badge tone="warn" title="This span's parents lead back to itself">
          <Repeat /> Parent loop
        </Badge>
      )}
    </>
  );
}

function Timing({ span, offset, axisMs }: { span: Span; offset: number | null; axisMs: number }): ReactNode {
  if (offset === null || span.duration_ms === null) {
    return (
      <span className="col-span-2 flex items-center gap-1.5 truncate text-2xs text-warn">
        <TriangleAlert className="size-3" /> {offset === null ? "No start time" : "Ends before it starts"}
      </span>
    );
  }
  const percent = (ms: number): string => `${(100 * ms) / axisMs}%`;
  return (
    <>
      <span className="text-right text-2xs whitespace-nowrap text-muted tabular-nums">
        {formatDuration(span.duration_ms)}
      </span>
      <span className="relative h-2.5">
        <span
          className={clsx(
            "absolute inset-y-0 min-w-0.5 rounded-xs bg-current",
            span.failed ? "text-bad" : KINDS[span.kind].colour,
          )}
          style={{ left: percent(offset), width: percent(toNumber(span.duration_ms)) }}
        />
      </span>
    </>
  );
}

type Props = { row: NodeRow; top: number; axisMs: number; selected: boolean; folded: boolean };

/** Clicks and keys are handled by the tree, so scrolling renders only the rows that enter it. */
export const SpanRowView = memo(function SpanRowView({ row, top, axisMs, selected, folded }: Props): ReactNode {
  const indent = Math.min(row.depth, MAX_INDENT) * INDENT_PX;
  return (
    <div
      id={`span-${row.key}`}
      role="treeitem"
      tabIndex={-1}
      data-key={row.key}
      aria-level={row.depth + 1}
      aria-selected={selected}
      aria-expanded={row.descendants > 0 ? !folded : undefined}
      style={{ top, height: ROW_PX }}
      className={clsx(
        COLUMNS,
        "absolute inset-x-0 cursor-pointer items-center text-xs outline-none",
        selected ? "bg-accent/10 shadow-[inset_2px_0_var(--color-accent)]" : "hover:bg-ink/4",
      )}
    >
      <span className="flex h-full items-center gap-1.5 overflow-hidden pl-1.5">
        <span className="indent-guides -mr-1.5 h-full shrink-0" style={{ width: indent }} />
        <span
          data-fold={row.descendants > 0 || undefined}
          className="-mr-1.5 grid h-full w-5 shrink-0 place-items-center"
        >
          {row.descendants > 0 && <Chevron open={!folded} />}
        </span>
        {row.depth > MAX_INDENT && (
          <span title="Depth" className="text-2xs text-muted tabular-nums">
            {formatCount(row.depth)}
          </span>
        )}
        {row.span ? (
          <Name row={row} span={row.span} />
        ) : (
          <>
            <CircleDashed className="text-warn" />
            <span className="truncate text-warn" title="The spans below name a parent that has not arrived">
              Missing parent span
            </span>
          </>
        )}
        {folded && <span className="text-2xs text-muted tabular-nums">+{formatCount(row.descendants)}</span>}
        {folded && row.errorsBelow > 0 && (
          <Badge tone="bad">
            <CircleX /> {plural(row.errorsBelow, "error")}
          </Badge>
        )}
      </span>
      {row.span && <Timing span={row.span} offset={row.offset} axisMs={axisMs} />}
    </div>
  );
});
