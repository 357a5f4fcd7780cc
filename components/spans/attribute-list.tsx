"use client";

import type { ReactNode } from "react";
import { useBounded } from "@/components/ui/bounded";
import { Disclosure } from "@/components/ui/disclosure";
import { asText, oneLine } from "@/components/values/shapes";
import type { SpanDetail } from "@/lib/spans/schema";

const LONG = 300;

/** Keys stay flat and values stay as they were sent. */
export function AttributeList({ attributes }: { attributes: SpanDetail["attributes"] }): ReactNode {
  const { items, more } = useBounded(attributes, 200);
  if (attributes.length === 0) return <p className="text-muted">No attributes.</p>;
  return (
    <div className="@container">
      <dl className="divide-y font-mono text-xs leading-5">
        {items.map(([position, { key, value }]) => {
          const text = asText(value);
          return (
            <div key={position} className="grid gap-x-3 py-1 @sm:grid-cols-[minmax(0,4fr)_minmax(0,5fr)]">
              <dt className="verbatim text-muted">{key}</dt>
              <dd className="verbatim min-w-0">
                {text.length > LONG ? (
                  <Disclosure summary={<span className="truncate">{oneLine(text)}</span>}>{text}</Disclosure>
                ) : (
                  text
                )}
              </dd>
            </div>
          );
        })}
      </dl>
      {more}
    </div>
  );
}
