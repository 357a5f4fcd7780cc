import { ApiError } from "@/lib/api/errors";
import { groupBy } from "@/lib/lists/group";
import { splitPair } from "@/lib/text/pair";
import type { Observations, Observed } from "./load";
import { type ActionQuery, ANSWER, FROM_CALLS, type Outcome, outcomeOf } from "./schema";
import { byName, expectedOf, type Settings } from "./settings";

const NO_VALUE = "(none)";

export type Verdict = { expected: string; action: string; outcome: Outcome; blocked: boolean };
/** A run that failed, is pending or lacks either action has no verdict. */
export type Judged = { run: Observed; verdict: Verdict | undefined };

function verdictOn(run: Observed, settings: Settings, { failed_calls }: ActionQuery): Verdict | undefined {
  const { expected_key, action_key, tools } = settings;
  const column = run.columns.get(action_key);
  const counted = run.calls?.filter(
    ({ state }) => state === "done" || (state === "failed" && failed_calls === "count"),
  );
  const did =
    action_key === FROM_CALLS ? counted?.map(({ name }) => name) : column === undefined ? undefined : [column];
  const should = expected_key === null ? undefined : expectedOf(run, expected_key);
  if (run.status !== "done" || !did || !should) return undefined;
  const last = (names: string[]): string => names.findLast((name) => tools.includes(name)) ?? ANSWER;
  const [expected, action] = [last(should), last(did)];
  const blocked = (run.calls ?? []).some(({ name, state }) => state === "blocked" && tools.includes(name));
  return { expected, action, outcome: outcomeOf(expected, action), blocked };
}

/** The chosen runs by the name of their group: variants in their own order, and values by name. */
export function judge({ runs, variants }: Observations, settings: Settings, query: ActionQuery): Map<string, Judged[]> {
  if (query.variant !== undefined && !variants.includes(query.variant))
    throw new ApiError(404, `There is no variant named "${query.variant}". There are: ${variants.join(", ")}`);
  const conditions = [...groupBy(query.only.map(splitPair), ([key]) => key).values()];
  const chosen = runs.filter(
    ({ variant, metadata }) =>
      (query.variant ?? variant) === variant &&
      conditions.every((pairs) => pairs.some(([key, value]) => (metadata.get(key) ?? "") === value)),
  );
  const { group_key: key } = settings;
  const groups = groupBy(
    chosen.map((run) => ({ run, verdict: verdictOn(run, settings, query) })),
    ({ run }) => (key === null ? run.variant : (run.metadata.get(key) ?? NO_VALUE)),
  );
  const order = (a: string, b: string): number =>
    key === null
      ? variants.indexOf(a) - variants.indexOf(b)
      : Number(a === NO_VALUE) - Number(b === NO_VALUE) || byName(a, b);
  return new Map([...groups].sort(([a], [b]) => order(a, b)));
}
