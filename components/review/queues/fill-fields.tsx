"use client";

import type { ReactNode } from "react";
import useSWR from "swr";
import { type Page, request, withQuery } from "@/components/api/client";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import type { Scope } from "@/components/conversations/scope";
import { formatCount } from "@/components/format/numbers";
import { Input, Select } from "@/components/ui/controls";
import { Labelled } from "@/components/ui/form-dialog";
import { type FillInput, MAX_FILL } from "@/lib/review/schema";
import type { View } from "@/lib/views/schema";

export type Filling = {
  method: FillInput["method"];
  query: string;
  size: string;
  percent: string;
  seed: string;
  reviewers: string[];
};

export function newFilling(scope: Scope | undefined): Filling {
  const method = scope?.picked ? "selection" : scope?.query && !scope.shuffled ? "filter" : "sample";
  return {
    method,
    query: scope?.query ?? "",
    size: `${scope?.shuffled ? scope.count : 50}`,
    percent: "10",
    seed: "",
    reviewers: [],
  };
}

export function fillOf({ method, query, size, percent, seed: typed, reviewers }: Filling): FillInput {
  const seed = typed === "" ? undefined : Number(typed);
  if (method === "sample") return { method, query, reviewers, size: Number(size), seed };
  return method === "continuous"
    ? { method, query, reviewers, rate: Number(percent) / 100, seed }
    : { method, query, reviewers };
}

type Props = { filling: Filling; scope: Scope | undefined; onChange: (filling: Filling) => void };

/** Without a scope from the list, the conversations are all of them or those of a saved view. */
export function FillFields({ filling, scope, onChange }: Props): ReactNode {
  const { api } = useProject();
  const { data: views = [] } = useList<View>(scope ? null : `${api}/views`);
  const { method, query } = filling;
  const { data: total } = useSWR(
    ["total", api, query],
    async () => (await request<Page<unknown>>(withQuery(`${api}/conversations${query}`, { limit: 1 }))).total,
  );
  const set = (patch: Partial<Filling>): void => onChange({ ...filling, ...patch });
  if (method === "selection") return null;
  const sources: [string, string][] = scope
    ? [[query, scope.shuffled ? "This experiment's runs" : query ? "The list's filter" : "All conversations"]]
    : [["", "All conversations"], ...views.map((view): [string, string] => [`?${view.query}`, view.name])];
  const methods: [Filling["method"], string][] = [
    ["sample", "A random sample"],
    ["filter", "Every one"],
    ["continuous", "New ones as they come"],
  ];
  return (
    <div className="grid gap-3 sm:grid-cols-[3fr_3fr_2fr_2fr]">
      <Labelled name="From" hint={total === undefined ? "Counting…" : `${formatCount(total)} now`}>
        <Select options={sources} value={query} onPick={(picked) => set({ query: picked })} />
      </Labelled>
      <Labelled name="Take">
        <Select options={methods} value={method} onPick={(picked) => set({ method: picked as Filling["method"] })} />
      </Labelled>
      {method === "sample" && (
        <Labelled name="How many">
          <Input required type="number" min={1} max={MAX_FILL} value={filling.size} onText={(size) => set({ size })} />
        </Labelled>
      )}
      {method === "continuous" && (
        <Labelled name="Share, in %">
          <Input
            required
            type="number"
            min={0.01}
            max={100}
            step="any"
            value={filling.percent}
            onText={(percent) => set({ percent })}
          />
        </Labelled>
      )}
      {method !== "filter" && (
        <Labelled name="Seed">
          <Input
            type="number"
            min={0}
            max={2 ** 31 - 1}
            placeholder="Any"
            value={filling.seed}
            onText={(seed) => set({ seed })}
          />
        </Labelled>
      )}
    </div>
  );
}
