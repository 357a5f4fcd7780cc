"use client";

import type { ReactNode } from "react";
import { plural } from "@/components/format/numbers";
import { useBounded } from "@/components/ui/bounded";
import { Disclosure } from "@/components/ui/disclosure";
import type { Tool } from "@/lib/conversations/schema";
import { ValueView } from "./value-view";

/** Tool definitions. With `calls`, each says how often it was used. */
export function ToolList({ tools, calls }: { tools: Tool[]; calls?: ReadonlyMap<string, number> }): ReactNode {
  const { items, more } = useBounded(tools);
  return (
    <div className="text-sm">
      {items.map(([position, { name, description, parameters }]) => {
        const count = calls?.get(name);
        const summary = (
          <>
            <span className={count ? "font-mono text-xs text-ink" : "font-mono text-xs"}>{name}</span>
            {calls && (
              <span className={count ? "shrink-0 text-xs text-accent" : "shrink-0 text-xs text-muted"}>
                {count ? plural(count, "call") : "not used"}
              </span>
            )}
          </>
        );
        return (
          <Disclosure key={position} summary={summary}>
            <p className="verbatim mb-1 text-soft">{description ?? "No description was recorded."}</p>
            {parameters !== undefined && <ValueView value={parameters} />}
          </Disclosure>
        );
      })}
      {more}
    </div>
  );
}
