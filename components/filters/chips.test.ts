import { createLoader } from "nuqs/server";
import { expect, test } from "vitest";
import { activeChips } from "./chips";
import { FILTER_PARAMS, filterQuery } from "./params";

const load = createLoader(FILTER_PARAMS);
const words = (query: string) => activeChips(load(query)).map(({ name, value }) => `${name} ${value}`);

test.each(Object.keys(FILTER_PARAMS).filter((key) => key !== "q"))("%s shows as a chip that removes it", (key) => {
  const filters = load(`?${key}=1`);
  const chips = activeChips(filters);
  expect(chips).toHaveLength(1);
  expect(filterQuery({ ...filters, ...chips[0]?.clear })).toBe("");
});

test("a tool and what should precede it read as one sentence", () => {
  expect(words("?tool=refund&without_earlier=lookup")).toEqual(["Called refund without lookup earlier"]);
});

test("ranges read in their own units", () => {
  expect(words("?min_cost=0.001&min_duration_ms=1500&max_duration_ms=90000")).toEqual([
    "Cost at least $0.0010",
    "Duration 1.5 s to 1m 30s",
  ]);
});

test("awkward text survives the trip to the API", () => {
  const filters = { q: "50% + tax & 鉄瓶?", meta: ["a=b=c", "tags=x,y"] };
  const params = new URLSearchParams(filterQuery(filters));
  expect({ q: params.get("q"), meta: params.getAll("meta") }).toEqual(filters);
  expect(words(filterQuery(filters))).toEqual(["a b=c", "tags x,y"]);
});
