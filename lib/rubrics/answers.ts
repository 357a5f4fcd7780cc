import type { Choice, Definition } from "./schema";

/** What someone answered, in the fields of a score. */
export type Answer = {
  label?: string | null | undefined;
  labels?: string[] | null | undefined;
  value?: number | null | undefined;
  explanation?: string | null | undefined;
};

export type Graded = { label: string | null; labels: string[]; value: number | null; passed: boolean | null };

const PASS_FAIL: Choice[] = [
  { label: "pass", value: 1 },
  { label: "fail", value: 0 },
];

/** A scale with more points than there are digits takes a typed number. */
const MAX_POINTS = 10;

/** What can be picked. Empty for an answer that is typed. */
export function choicesOf(rubric: Definition): Choice[] {
  if (rubric.type === "pass_fail") return PASS_FAIL;
  if (rubric.type === "text") return [];
  if (rubric.type !== "scale") return rubric.choices;
  const points = rubric.max - rubric.min + 1;
  const point = (_: unknown, index: number): Choice => ({ label: `${rubric.min + index}`, value: rubric.min + index });
  return points > MAX_POINTS ? [] : Array.from({ length: points }, point);
}

function passes(rubric: Definition, value: number | null): boolean | null {
  const { direction, threshold } = "threshold" in rubric ? rubric : { direction: "higher", threshold: 1 };
  if (value === null || threshold === null) return null;
  return direction === "higher" ? value >= threshold : value <= threshold;
}

/** A score whose name has no rubric, or which does not fit it. Only a 1 or a 0 says whether it passed. */
export function asGiven({ label = null, labels, value = null }: Answer): Graded {
  return { label, labels: labels ?? [], value, passed: value === 0 || value === 1 ? value === 1 : null };
}

/** The answer with all that its rubric adds, or a sentence that says why it is no answer to that rubric. */
export function grade(rubric: Definition, { label, labels, value, explanation }: Answer): Graded | string {
  const choices = choicesOf(rubric);
  const named = (text: string): Choice | undefined =>
    choices.find((choice) => choice.label.toLowerCase() === text.toLowerCase());
  const expected = `Expected one of: ${choices.map((choice) => choice.label).join(", ")}`;
  const graded = (choice: Choice): Graded => ({ ...choice, labels: [], passed: passes(rubric, choice.value) });
  switch (rubric.type) {
    case "text":
      return explanation?.trim() && !label ? asGiven({}) : "Expected text in `explanation`";
    case "scale": {
      const given = value ?? (label ? Number(label) : Number.NaN);
      const fits = given >= rubric.min && given <= rubric.max && (!label || Number(label) === given);
      return fits
        ? graded({ label: `${given}`, value: given })
        : `Expected a number from ${rubric.min} to ${rubric.max}`;
    }
    case "multiple_choice": {
      const picked = (labels?.length ? labels : label ? [label] : labels)?.map(named);
      if (!picked || picked.includes(undefined)) return `${expected}, or several of them`;
      return asGiven({ labels: choices.filter((choice) => picked.includes(choice)).map((choice) => choice.label) });
    }
    default: {
      const valued = choices.filter((choice) => choice.value !== null && choice.value === value);
      const choice = label ? named(label) : valued.length === 1 ? valued[0] : undefined;
      return choice && (value ?? choice.value) === choice.value ? graded(choice) : expected;
    }
  }
}

/** One label that stands for a whole answer, so that two answers can be compared. */
export function wholeLabel({ label, labels }: Pick<Graded, "label" | "labels">): string {
  return label ?? (labels.join(", ") || "none");
}
