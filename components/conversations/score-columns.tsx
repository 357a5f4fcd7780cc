"use client";

import { Columns3 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useProject } from "@/components/api/use-project";
import type { Column } from "@/components/lists/list-table";
import { Briefs } from "@/components/scores/briefs";
import { useScoreNames } from "@/components/scores/use-scores";
import { nameInWords } from "@/components/scores/words";
import { recall, remember } from "@/components/shell/preferences";
import { buttonClass } from "@/components/ui/button";
import { Group, Tick, ticked } from "@/components/ui/controls";
import { PopoverButton } from "@/components/ui/popover-button";
import { tryParseJson } from "@/lib/json/exact";
import { listOf } from "@/lib/json/fields";
import { distinct } from "@/lib/lists/group";
import type { ConversationRow } from "./list-context";

const MAX_SCORE_COLUMNS = 4;

export type ScoreColumns = { names: string[]; choose: (names: string[]) => void };

/** The score names that have a column of their own. The browser remembers them for each project. */
export function useScoreColumns(): ScoreColumns {
  const key = `toolmark.columns.${useProject().name}`;
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => setNames(listOf(tryParseJson(recall(key) ?? "")).map(String)), [key]);
  return {
    names,
    choose(chosen) {
      remember(key, JSON.stringify(chosen));
      setNames(chosen);
    },
  };
}

/** They take the place of the column that mixes all scores, and of the least needed figures. */
export function withScoreColumns(columns: Column<ConversationRow>[], names: string[]): Column<ConversationRow>[] {
  if (names.length === 0) return columns;
  const own = names.map(
    (name): Column<ConversationRow> => ({
      id: `score ${name}`,
      header: () => <span className="block truncate first-letter:uppercase">{nameInWords(name)}</span>,
      meta: { className: "w-28 @max-3xl:hidden" },
      cell: ({ row }) => <Briefs briefs={row.original.scores.filter((brief) => brief.name === name)} nameless />,
    }),
  );
  const yielding = ["tokens", "duration", "model"].slice(0, names.length - 1);
  return columns.flatMap((column) => (column.id === "scores" ? own : yielding.includes(column.id ?? "") ? [] : column));
}

export function ScoreColumnsMenu({ columns: { names, choose } }: { columns: ScoreColumns }): ReactNode {
  const [open, setOpen] = useState(false);
  const { data } = useScoreNames(open);
  const all = distinct([...(data ?? []).map(({ name }) => name), ...names]);
  const face = (
    <>
      <Columns3 /> <span className="sr-only">Score columns</span>
    </>
  );
  return (
    <PopoverButton
      label="Score columns"
      face={face}
      className={buttonClass("icon", "max-lg:hidden")}
      open={open}
      onOpen={setOpen}
    >
      <div className="overflow-y-auto p-3">
        <Group name={`Give up to ${MAX_SCORE_COLUMNS} scores their own columns`}>
          {all.map((name) => (
            <Tick
              key={name}
              checked={names.includes(name)}
              onTick={(on) => choose(ticked(names, name, on).slice(-MAX_SCORE_COLUMNS))}
            >
              {nameInWords(name)}
            </Tick>
          ))}
          {all.length === 0 && <p className="text-muted">{data ? "Nothing has been scored yet." : "Loading…"}</p>}
        </Group>
      </div>
    </PopoverButton>
  );
}
