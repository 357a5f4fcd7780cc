"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Group, Input } from "@/components/ui/controls";
import { NumberInput } from "@/components/ui/number-input";
import type { Price } from "@/lib/models/schema";

const AMOUNTS = [
  ["input", "Input"],
  ["cached_input", "Cached input"],
  ["output", "Output"],
] as const;

const ROW = "grid grid-cols-[2fr_1fr_1fr_1fr_1.75rem] gap-1.5";

type Props = { prices: Partial<Price>[]; onChange: (prices: Partial<Price>[]) => void };

export function PriceFields({ prices, onChange }: Props): ReactNode {
  return (
    <Group name="Your own prices, in US dollars for a million tokens">
      <div className="space-y-1.5">
        {prices.length > 0 && (
          <div aria-hidden="true" className={`${ROW} text-xs text-muted`}>
            <span>Model</span>
            {AMOUNTS.map(([key, words]) => (
              <span key={key}>{words}</span>
            ))}
          </div>
        )}
        {[...prices.entries()].map(([at, price]) => {
          const set = (change: Partial<Price>): void => onChange(prices.with(at, { ...price, ...change }));
          return (
            <div key={at} className={ROW}>
              <Input required aria-label="Priced model" value={price.model ?? ""} onText={(model) => set({ model })} />
              {AMOUNTS.map(([key, words]) => (
                <NumberInput
                  key={key}
                  min={0}
                  required={key !== "cached_input"}
                  aria-label={words}
                  placeholder={key === "cached_input" ? "As input" : undefined}
                  value={price[key]}
                  onNumber={(amount) => set({ [key]: amount })}
                />
              ))}
              <Button look="icon" aria-label="Remove the price" onClick={() => onChange(prices.toSpliced(at, 1))}>
                <X />
              </Button>
            </div>
          );
        })}
        <Button look="quiet" className="-ml-2 font-normal" onClick={() => onChange([...prices, {}])}>
          <Plus /> Add a price
        </Button>
      </div>
    </Group>
  );
}
