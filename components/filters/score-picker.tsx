"use client";

import { Command } from "cmdk";
import { type ReactNode, useState } from "react";
import { formatCount } from "@/components/format/numbers";
import { useScoreNames } from "@/components/scores/use-scores";
import { nameInWords } from "@/components/scores/words";
import { Picker } from "@/components/ui/picker";
import type { ScoreName } from "@/lib/scores/schema";

/** Asks for a score's name, and then for a label, or for a bound on its value. */
export function ScorePicker({ onPick }: { onPick: (condition: string) => void }): ReactNode {
  const { data, error } = useScoreNames();
  const [score, setScore] = useState<ScoreName>();
  const [text, setText] = useState("");
  const option = (key: string, words: string, count: number | undefined, onSelect: () => void): ReactNode => (
    <Command.Item key={key} value={key} className="option" onSelect={onSelect}>
      <span className="truncate">{words}</span>
      {count !== undefined && <span className="ml-auto text-xs text-muted tabular-nums">{formatCount(count)}</span>}
    </Command.Item>
  );
  const fits = (words: string): boolean => words.toLowerCase().includes(text.toLowerCase());
  if (!score) {
    const choose = (one: ScoreName) => (): void => {
      setScore(one);
      setText("");
    };
    return (
      <Picker
        key="name"
        label="Which score?"
        text={text}
        onText={setText}
        filter={false}
        empty={error?.message ?? (data ? "No score has such a name" : "Loading…")}
      >
        {data?.map(
          (one) =>
            (fits(one.name) || fits(nameInWords(one.name))) &&
            option(one.name, nameInWords(one.name), one.count, choose(one)),
        )}
      </Picker>
    );
  }
  const { name, labels, valued } = score;
  const bounds =
    valued && /^-?\d+(\.\d+)?$/.test(text) ? { "<": "Below", "<=": "At most", ">=": "At least", ">": "Above" } : {};
  return (
    <Picker
      label={valued ? "Pick a label, or type a number" : "Pick a label"}
      text={text}
      onText={setText}
      filter={false}
    >
      {text === "" && option("any", `Any ${nameInWords(name)}`, score.count, () => onPick(name))}
      {labels.map(
        ({ label, count }) => fits(label) && option(`=${label}`, label, count, () => onPick(`${name}=${label}`)),
      )}
      {Object.entries(bounds).map(([sign, words]) =>
        option(sign, `${words} ${text}`, undefined, () => onPick(name + sign + text)),
      )}
    </Picker>
  );
}
