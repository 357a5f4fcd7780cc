import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "@/components/format/numbers";
import { useBounded } from "@/components/ui/bounded";
import type { Calibration, Side } from "@/lib/evaluators/calibration/schema";

export type Cell = { human: string | null; evaluator: string | null };

/** Passes, then fails, then what is neither, so that agreement lies on the diagonal. */
export function sidesOf(matrix: Calibration["matrix"], side: "human" | "evaluator"): Side[] {
  const rank = ({ passed }: Side): number => (passed ? 0 : passed === false ? 1 : 2);
  return [...new Map(matrix.map((cell) => [cell[side].label, cell[side]])).values()].sort(
    (a, b) => rank(a) - rank(b) || a.label.localeCompare(b.label, undefined, { numeric: true }),
  );
}

type Props = { matrix: Calibration["matrix"]; chosen: Cell; choose: (cell: Cell | null) => void };

export function Matrix({ matrix, chosen, choose }: Props): ReactNode {
  const { items: rows, more } = useBounded(sidesOf(matrix, "human"), 12);
  const columns = sidesOf(matrix, "evaluator");
  function cell(human: Side, evaluator: Side): ReactNode {
    const count =
      matrix.find((one) => one.human.label === human.label && one.evaluator.label === evaluator.label)?.count ?? 0;
    const agrees = human.passed === null || evaluator.passed === null ? undefined : human.passed === evaluator.passed;
    const pressed = chosen.human === human.label && chosen.evaluator === evaluator.label;
    return (
      <button
        type="button"
        aria-label={`People ${human.label}, evaluator ${evaluator.label}: ${count}`}
        aria-pressed={pressed}
        disabled={count === 0}
        onClick={() => choose(pressed ? null : { human: human.label, evaluator: evaluator.label })}
        className={clsx(
          "h-13 w-full min-w-24 rounded-md border px-3 enabled:hover:border-edge aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent",
          count === 0
            ? "text-muted"
            : agrees === undefined
              ? "bg-sunken"
              : agrees
                ? "bg-good-wash text-good"
                : "bg-bad-wash text-bad",
        )}
      >
        <span className="block font-medium">{formatCount(count)}</span>
        {count > 0 && (
          <span className="block text-xs">{agrees === undefined ? "left out" : agrees ? "agree" : "disagree"}</span>
        )}
      </button>
    );
  }
  return (
    <section className="max-w-full overflow-x-auto p-0.5">
      <h2 className="font-medium">Label by label</h2>
      <p className="mb-1 text-xs text-muted">People down, the evaluator across</p>
      <table className="matrix">
        <thead>
          <tr>
            <td />
            {columns.map(({ label }) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([, human]) => (
            <tr key={human.label}>
              <th scope="row">{human.label}</th>
              {columns.map((evaluator) => (
                <td key={evaluator.label}>{cell(human, evaluator)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}
