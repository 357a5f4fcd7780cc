import {
  Check,
  Code,
  Gamepad2,
  Gavel,
  type LucideIcon,
  MessageSquareText,
  PenLine,
  Pin,
  Sparkles,
  Tag,
  TriangleAlert,
  UserRound,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { CORRECTION, FAILURE_MODE, FIRST_MISTAKE, NOTE } from "@/lib/scores/names";
import type { Brief, Score, ScoreSource } from "@/lib/scores/schema";
import { hasError, nameInWords, SOURCE_WORDS, verdictOf } from "./words";

const SOURCE_ICONS: Record<ScoreSource, LucideIcon | undefined> = {
  human: undefined,
  user: UserRound,
  code: Code,
  judge: Sparkles,
  environment: Gamepad2,
};

const BUILT_IN: Record<string, [LucideIcon, Tone, string]> = {
  [NOTE]: [MessageSquareText, "plain", "Note"],
  [CORRECTION]: [PenLine, "accent", "Correction"],
  [FIRST_MISTAKE]: [Pin, "bad", "First mistake"],
  [FAILURE_MODE]: [Tag, "warn", ""],
};

type Props = {
  score: Pick<Brief, "name" | "source" | "label" | "labels" | "value" | "passed"> &
    Partial<Brief & Pick<Score, "error">>;
  /** Where a column or a heading says the name. */
  nameless?: boolean;
};

/** An outcome has a sign as well as a colour, and a score that no reviewer gave has its source's sign. */
export function ScoreBadge({ score, nameless }: Props): ReactNode {
  const { name, source, passed, settled, count = 1 } = score;
  const errored = hasError(score);
  const verdict = verdictOf(score);
  const [BuiltIn, builtInTone, builtInWords] = (Object.hasOwn(BUILT_IN, name) && BUILT_IN[name]) || [];
  const Icon = BuiltIn ?? (errored ? TriangleAlert : passed === null ? undefined : passed ? Check : X);
  const Source = SOURCE_ICONS[source];
  const words = BuiltIn ? builtInWords || verdict : verdict || (nameless ? "answered" : "");
  const title = `${nameInWords(name)}${verdict && `: ${verdict}`} (${settled ? "settled" : SOURCE_WORDS[source].toLowerCase()})`;
  return (
    <Badge tone={builtInTone ?? (errored ? "warn" : passed === null ? "plain" : passed ? "good" : "bad")} title={title}>
      {Icon && <Icon />}
      <span className="truncate">
        {!BuiltIn && !nameless && `${nameInWords(name)} `}
        <span className="font-medium">{words}</span>
      </span>
      {count > 1 && <span className="tabular-nums">×{count}</span>}
      {Source && <Source role="img" aria-label={SOURCE_WORDS[source]} />}
      {settled && <Gavel role="img" aria-label="Settled" />}
    </Badge>
  );
}
