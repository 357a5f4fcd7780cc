import type { ReactNode } from "react";
import { ValueView } from "@/components/values/value-view";
import type { Body } from "@/lib/datasets/schema";

export type Part = keyof Body;

export const PARTS: [Part, string][] = [
  ["input", "Input"],
  ["expected", "Expected"],
  ["metadata", "Metadata"],
];

/** The parts that hold anything. */
export function ExampleParts({ example }: { example: Body }): ReactNode {
  return PARTS.filter(([part]) => Object.keys(example[part]).length > 0).map(([part, name]) => (
    <div key={part} className="min-w-0">
      <h3 className="mb-1 text-xs font-medium text-soft">{name}</h3>
      <ValueView value={example[part]} />
    </div>
  ));
}

export function Sample({ example }: { example: Body }): ReactNode {
  return (
    <section aria-label="One of the examples" className="space-y-3 rounded-md border bg-sunken p-3">
      <ExampleParts example={example} />
    </section>
  );
}
