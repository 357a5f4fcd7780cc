import { z } from "zod";
import { isJsonObject, type Json } from "@/lib/json/exact";
import { distinct } from "@/lib/lists/group";
import { canonical, folded, quoted } from "../compare";
import { expectedCalls } from "../expected-calls";
import { callsIn } from "../item";
import { defineCheck, toggle } from "./check";

const settings = z.object({
  allow_others: toggle("Allow arguments beside the expected ones"),
  ignore_case: toggle("Ignore letter case"),
});

function difference(wanted: Json, given: Json, { allow_others, ignore_case }: z.infer<typeof settings>): string | null {
  const same = (a: Json | undefined, b: Json | undefined): boolean =>
    folded(canonical(a), ignore_case) === folded(canonical(b), ignore_case);
  if (!isJsonObject(wanted) || !isJsonObject(given))
    return same(wanted, given || {}) ? null : `expected ${quoted(wanted)}, and got ${quoted(given)}`;
  const keys = distinct([...Object.keys(wanted), ...(allow_others ? [] : Object.keys(given))]);
  const key = keys.find((one) => !same(wanted[one], given[one]));
  return key === undefined ? null : `expected ${quoted(wanted[key])} as ${key}, and got ${quoted(given[key])}`;
}

/** The first expectation that cannot have a call of its own. A call that fits two goes where it is needed. */
function unmatched(fitting: number[][]): number {
  const owners = new Map<number, number>();
  const place = (wanted: number, tried: Set<number>): boolean =>
    (fitting[wanted] ?? []).some((call) => {
      if (tried.has(call)) return false;
      const owner = owners.get(call);
      tried.add(call);
      return (owner === undefined || place(owner, tried)) && Boolean(owners.set(call, wanted));
    });
  return fitting.findIndex((_, wanted) => !place(wanted, new Set()));
}

export const argumentsMatch = defineCheck({
  type: "arguments_match",
  title: "Arguments match",
  about: "Each expected call was made with the expected arguments.",
  inputs: { expected: "expected.tool_calls" },
  settings,
  run(item, { expected }, options) {
    const calls = callsIn(item).map(({ tool_call }) => tool_call);
    const wanted = expectedCalls(expected).flatMap(({ name, arguments: given }) =>
      given === undefined || (item.step && item.step.tool_call.name !== name) ? [] : { name, given },
    );
    if (wanted.length === 0) return { skip: "No arguments are expected" };
    const faults = wanted.map(({ name, given }) =>
      calls.map((call) => (call.name === name ? difference(given, call.arguments, options) : undefined)),
    );
    const fitting = faults.map((row) => row.flatMap((fault, call) => (fault === null ? call : [])));
    const missed = item.step && fitting.flat().length > 0 ? -1 : unmatched(fitting);
    if (missed < 0) return null;
    const fault = faults[missed]?.find(Boolean) ?? (fitting[missed]?.length ? "called too few times" : "not called");
    return `${wanted[missed]?.name}: ${fault}`;
  },
});
