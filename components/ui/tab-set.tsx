"use client";

import { Tabs } from "@base-ui/react/tabs";
import type { ReactNode } from "react";

export type Tab = { id: string; label: string; count?: number; content: ReactNode };
type Props = { label: string; tabs: Tab[]; value: string | null; onChange: (id: string) => void };

/** Falls back to the first tab when `value` names none of them. */
export function TabSet({ label, tabs, value, onChange }: Props): ReactNode {
  const current = tabs.find((tab) => tab.id === value) ?? tabs[0];
  return (
    <Tabs.Root value={current?.id} onValueChange={onChange} className="flex min-h-0 flex-1 flex-col">
      <Tabs.List aria-label={label} activateOnFocus className="flex shrink-0 overflow-x-auto border-b px-2">
        {tabs.map((tab) => (
          <Tabs.Tab key={tab.id} value={tab.id} className="tab">
            {tab.label}
            {tab.count !== undefined && <span className="text-2xs text-muted tabular-nums">{tab.count}</span>}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel
        key={current?.id}
        value={current?.id}
        className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        {current?.content}
      </Tabs.Panel>
    </Tabs.Root>
  );
}
