"use client";

import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { fromLocalInput, toLocalInput } from "@/components/format/time";
import { Button } from "@/components/ui/button";
import type { RangeField } from "./fields";
import type { FilterPatch, Filters } from "./params";

export type EditorProps = { filters: Filters; apply: (patch: FilterPatch) => void };

type Pair = [low: string, high: string];
type BoundsProps = {
  labels: Pair;
  initial: Pair;
  input: ComponentProps<"input">;
  note: string;
  onSubmit: (bounds: Pair) => void;
  children?: ReactNode;
};

function BoundsForm({ labels, initial, input, note, onSubmit, children }: BoundsProps): ReactNode {
  const [low, setLow] = useState(initial[0]);
  const [high, setHigh] = useState(initial[1]);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>("button, input")?.focus(), []);
  return (
    <form
      ref={form}
      className="space-y-2 p-3"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit([low, high]);
      }}
    >
      {children}
      <label className="flex items-center justify-between text-soft">
        {labels[0]}
        <input
          {...input}
          className="field w-52 text-ink"
          value={low}
          onChange={(event) => setLow(event.target.value)}
        />
      </label>
      <label className="flex items-center justify-between text-soft">
        {labels[1]}
        <input
          {...input}
          min={low || input.min}
          className="field w-52 text-ink"
          value={high}
          onChange={(event) => setHigh(event.target.value)}
        />
      </label>
      <div className="flex items-center justify-between pt-1">
        <span className="text-xs text-muted">{note}</span>
        <Button look="primary" type="submit">
          Apply
        </Button>
      </div>
    </form>
  );
}

export function RangeForm({ field, filters, apply }: EditorProps & { field: RangeField }): ReactNode {
  const shown = (stored: string | null): string => (stored === null ? "" : String(Number(stored) / field.scale));
  const stored = (typed: string): string | null =>
    typed === "" ? null : String(Number((Number(typed) * field.scale).toPrecision(15)));
  return (
    <BoundsForm
      labels={["At least", "At most"]}
      initial={[shown(filters[field.min]), shown(filters[field.max])]}
      input={{ type: "number", min: 0, step: "any" }}
      note={`${field.label}, in ${field.unit}`}
      onSubmit={([low, high]) => apply({ [field.min]: stored(low), [field.max]: stored(high) })}
    />
  );
}

/** Days begin at the viewer's midnight, so a day with a clock change is still one day. */
function midnight(daysAgo: number): string {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo).toISOString();
}

const PERIODS: Record<string, () => FilterPatch> = {
  "Past hour": () => ({ from: new Date(Date.now() - 3_600_000).toISOString(), to: null }),
  Today: () => ({ from: midnight(0), to: null }),
  Yesterday: () => ({ from: midnight(1), to: midnight(0) }),
  "Past 7 days": () => ({ from: midnight(6), to: null }),
  "Past 30 days": () => ({ from: midnight(29), to: null }),
};

export function TimeForm({ filters, apply }: EditorProps): ReactNode {
  return (
    <BoundsForm
      labels={["From", "Before"]}
      initial={[toLocalInput(filters.from), toLocalInput(filters.to)]}
      input={{ type: "datetime-local" }}
      note={`Times are in ${Intl.DateTimeFormat().resolvedOptions().timeZone}`}
      onSubmit={([from, to]) => apply({ from: fromLocalInput(from), to: fromLocalInput(to) })}
    >
      <div className="mb-3 flex flex-wrap gap-1.5 border-b pb-3">
        {Object.entries(PERIODS).map(([label, period]) => (
          <Button key={label} className="font-normal" onClick={() => apply(period())}>
            {label}
          </Button>
        ))}
      </div>
    </BoundsForm>
  );
}
