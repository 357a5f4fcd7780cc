import { formatCount, toNumber } from "@/components/format/numbers";
import { callInWords } from "@/lib/scores/places";
import type { Brief, Correction, Sampling, Score, ScoreSource } from "@/lib/scores/schema";

export const SOURCE_WORDS: Record<ScoreSource, string> = {
  human: "Reviewer",
  user: "Customer",
  code: "Code",
  judge: "Judge",
  environment: "Environment",
};

const figure = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });

export function nameInWords(name: string): string {
  return name.replaceAll("_", " ");
}

type Failure = Partial<Pick<Score, "error"> & Pick<Brief, "errored">>;

export function hasError({ error, errored }: Failure): boolean {
  return Boolean(error ?? errored);
}

/** The label, else the value. Empty for a score that is only text. */
export function verdictOf(score: Pick<Score, "label" | "labels" | "value"> & Failure): string {
  const { label, labels, value } = score;
  if (hasError(score)) return "error";
  return label ?? (labels.join(", ") || (value === null ? "" : figure.format(toNumber(value))));
}

export function authorOf({ author, source }: Pick<Score, "author" | "source">): string {
  return author ?? SOURCE_WORDS[source];
}

export function correctionText(correction: Correction): string {
  return "content" in correction ? correction.content : callInWords(correction.tool_call);
}

function formatShare(share: number): string {
  return `${Number((toNumber(share) * 100).toPrecision(3))}%`;
}

export function samplingInWords({ method, size = 0, population = 0, rate = 1, seed }: Sampling): string {
  switch (method) {
    case "selection":
      return `${formatCount(size)} picked by hand`;
    case "filter":
      return `All ${formatCount(population)} that matched`;
    case "sample":
      return `Random ${formatCount(size)} of ${formatCount(population)}, seed ${seed}`;
    case "continuous":
      return rate === 1 ? "All new conversations" : `Random ${formatShare(rate)} of new conversations, seed ${seed}`;
  }
}
