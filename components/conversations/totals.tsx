import { CircleX, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { formatCost, formatDuration, plural } from "@/components/format/numbers";
import { Badge } from "@/components/ui/badge";
import { Unknown } from "@/components/ui/facts";
import type { Summary } from "@/lib/conversations/schema";

export function Cost({ summary, short = false }: { summary: Summary; short?: boolean }): ReactNode {
  const { cost, known_cost: known, unpriced_call_count: unpriced } = summary;
  if (cost !== null) return formatCost(cost);
  const why = unpriced > 0 ? `No known price or usage for ${plural(unpriced, "model call")}` : undefined;
  if (!known) return <Unknown why={why} />;
  return <span title={why}>{`${short ? "≥" : "at least"} ${formatCost(known)}`}</span>;
}

export function Duration({ ms }: { ms: number | null }): ReactNode {
  return ms === null ? <Unknown /> : formatDuration(ms);
}

export function ErrorCount({ count }: { count: number }): ReactNode {
  if (count === 0) return null;
  return (
    <span
      title={plural(count, "error")}
      className="inline-flex shrink-0 items-center gap-1 text-xs text-bad tabular-nums"
    >
      <CircleX role="img" aria-label="Errors:" /> {count}
    </span>
  );
}

export function isScripted({ meta }: Summary): boolean {
  return meta.scripted === true;
}

export function ScriptedBadge(): ReactNode {
  return (
    <Badge tone="accent" title="A script played the model and the customers">
      <FlaskConical /> Scripted demo data
    </Badge>
  );
}
