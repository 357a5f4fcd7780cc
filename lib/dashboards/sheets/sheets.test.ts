import { beforeAll, expect, test } from "vitest";
import { queryOf } from "@/lib/api/route";
import { filterSchema } from "@/lib/conversations/filter";
import { filterOfQuery } from "@/lib/conversations/queries/from-query";
import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { SETTLED } from "@/lib/scores/names";
import { random, times } from "@/lib/stats/random";
import { expectAsScanned } from "@/lib/testing/dashboard-scan";
import { planTraffic, spansOf } from "@/lib/testing/dashboard-traffic";
import { useDatabase } from "@/lib/testing/database";
import { importInto } from "@/lib/testing/files";
import { conversationsIn, deliver, projectNamed } from "@/lib/testing/ingest";
import { as, give, projectWith, queueIn } from "@/lib/testing/review";
import { modelSpan, say } from "@/lib/testing/spans";
import { HOUR_MS } from "@/lib/time/calendar";
import { measure } from "../measure";
import { toolPaths } from "../paths";
import { rollUpQuiet } from "../rollups/job";
import { load } from "../rollups/load";
import { MEASURES, measureQuerySchema, pathsQuerySchema, scopeSchema } from "../schema";
import { scoresInUse } from "../scores-in-use";
import { MOST_BYTES, MOST_KEYS, MOST_ROWS } from "./open";
import { sieveOf } from "./sieve";
import { MAX_PART_BYTES } from "./write";

useDatabase();

const START = Date.UTC(2026, 0, 5);
const ALL = "from=2026-01-04&to=2026-01-07";
const SEED = Number(process.env.TOOLMARK_FUZZ_SEED ?? 1);
const ODD = 'a\tb\n"c", 鉄瓶';

/** Each keeps some of the conversations, and not all. */
const FILTERS = [
  ...["source=traces", "source=import", "user_id=ann", `user_id=${ODD}`, "errors=true", "errors=false"],
  ...["model=gpt-4o", "model=second-model", "agent=sales", "tool=search", 'tool=odd "tool", 鉄瓶'],
  ...["refund", "search", "unheard_of"].map((earlier) => `tool=search&without_earlier=${earlier}`),
  ...["plan=free", "plan=a%3Db%26c", "tags=two", "tags=one&meta=tags=two", "size=1.0", `${ODD}=${ODD}`].map(
    (pair) => `meta=${pair}`,
  ),
  ...["min_tokens=330", "max_tokens=330", "min_tokens=0", "min_cost=0.001", "max_cost=0.001", "max_cost=100"],
  ...["min_duration_ms=1500", "max_duration_ms=1500", "min_duration_ms=30000&max_duration_ms=60000"],
  ...["stars", "stars<2", "stars<=2", "stars>4", "stars>=4", "tone=warm", "tone=a%3Db", "x=y", "x=y=z", "topics=tax"]
    .concat("helpful>0", "helpful<1", "n<1", "failure_mode=lost")
    .flatMap((score) => [`score=${score}`, `without_score=${score}`]),
  "score=stars<3&score=stars>3&without_score=tone=warm",
];

/** Two models, a user, lists in the metadata, and at times only one kind of token. */
function unusual(n: number) {
  const attributes = {
    "user.id": ["ann", ODD, "bob"][n % 3],
    metadata: JSON.stringify({ tags: ["one", "two"].slice(n % 2), size: n % 3, [ODD]: ODD }),
    ...(n % 4 === 0 && { "llm.token_count.completion": undefined }),
  };
  const history = [say.user(`Unusual ${n}`)];
  return ["gpt-4o", n % 2 ? "second-model" : "gpt-4o"].map((model, turn) =>
    modelSpan({
      trace: `unusual ${n}`,
      id: `unusual ${n} ${turn}`,
      session: `unusual-${n}`,
      at: n * 20 * 60_000 + turn * 1000,
      model,
      history: turn ? [...history, say.reply("Yes"), say.user("And?")] : history,
      reply: say.reply("Yes"),
      attributes,
    }),
  );
}

let project: Project;
beforeAll(async () => {
  const r = random(1, 0);
  const starts = times(40, () => START + r.int(0, 4 * HOUR_MS));
  await deliver("varied", [...planTraffic(1, starts).flatMap(spansOf), ...times(12, unusual).flat()]);
  const logged = (n: number) => ({
    started_at: new Date(START + n * HOUR_MS).toISOString(),
    messages: [say.user(`${n}`)],
  });
  await importInto("varied", times(4, logged));
  project = await projectNamed("varied");
  const scores = [
    () => ({ name: "stars", value: r.int(1, 5), key: r.hex(2) }),
    () => ({ name: "stars", value: r.int(1, 5), key: r.hex(2) }),
    () => ({ name: "tone", label: r.pick(["warm", "cold", "a=b"]), key: r.pick(["", SETTLED]) }),
    () => ({ name: r.pick(["x", "x=y", "n<1"]), label: r.pick(["y", "z", "y=z"]) }),
    () => ({ name: "topics", labels: r.pick([["tax"], ["law", "tax"], ["law"]]) }),
    () => ({ name: "helpful", source: "judge", evaluator_version: r.int(1, 2), value: r.int(0, 1) }),
    () => ({ name: "careful", source: "code", evaluator_version: 1, value: 1, passed: r.chance(0.5) }),
    () => ({ name: "failure_mode", label: r.pick(["lost", "rude", "vague"]), key: r.hex(2) }),
  ];
  for (const { id } of await conversationsIn("varied")) {
    for (const score of times(r.int(0, 7), () => r.pick(scores)())) {
      await give(as("Ann", project), { conversation_id: id, ...score });
    }
  }
  await rollUpQuiet(0);
});

const scanned = (of, query: string) => expectAsScanned(measure, measureQuerySchema, of, query);
const total = async (of, query: string) =>
  (await measure(of, measureQuerySchema.parse(queryOf(new URLSearchParams(`${query}&${ALL}`))))).total.value;

test.each(FILTERS)("a sheet keeps what the database keeps of %j", async (filter) => {
  expect(sieveOf(filterOfQuery(filter))).toBeDefined();
  const { value } = (await scanned(project, `measure=conversations&split=agent&bucket=hour&${ALL}&${filter}`)).total;
  expect(value).toBeGreaterThan(0);
  expect(value).toBeLessThan(await total(project, "measure=conversations"));
});

test("every other filter is left to the database", () => {
  const tried = new Set(FILTERS.flatMap((filter) => [...new URLSearchParams(filter).keys()]));
  const others = Object.keys(filterSchema.shape).filter((name) => !tried.has(name) && name !== "from" && name !== "to");
  expect(others).toEqual(["q", "id", "session_id", "experiment_id", "variant", "mark"]);
  const filters = [
    ...others.map((name) => `${name}=${name === "mark" ? '{"kind":"error"}' : "x"}`),
    ...["source=traces,experiment", `meta=${"k".repeat(600)}=v`, `score=${"a=".repeat(100)}`],
  ];
  for (const filter of filters) expect(sieveOf(filterOfQuery(filter)), filter).toBeUndefined();
});

test("any measure, split, filter and range gives the figures of a scan", async () => {
  const r = random(SEED, 1);
  const splits = ["", "model", "agent", "prompt", "meta.plan", "meta.tags", "meta.none", "tool", "failure_mode"];
  const instant = (from: number, to: number): string =>
    new Date(START + r.int(from * 3, to * 3) * 20 * 60_000 + r.int(-1, 1)).toISOString();
  for (const kind of [...Object.keys(MEASURES), ...Object.keys(MEASURES), ...Object.keys(MEASURES)]) {
    const range = r.chance(0.4) ? ALL : `from=${instant(0, 2)}&to=${instant(3, 5)}`;
    const scope = `${range}&zone=${r.pick(["UTC", "Asia/Kathmandu"])}&${r.chance(0.8) ? r.pick(FILTERS) : ""}`;
    const { needs, of } = MEASURES[kind];
    const name = needs ? r.pick(["stars", "helpful", "careful"]) : of === "call" ? r.pick(["", "", "search"]) : "";
    const shape = `split=${r.pick(splits)}&top=${r.int(1, 3)}&bucket=${r.pick(["", "hour", "day"])}&previous=true`;
    await scanned(project, `measure=${kind}&name=${name}&${shape}&${scope}`);
    if (r.chance(0.3)) await expectAsScanned(scoresInUse, scopeSchema, project, scope);
    if (r.chance(0.3)) await expectAsScanned(toolPaths, pathsQuerySchema, project, `${scope}&depth=${r.int(1, 6)}`);
  }
});

/** Behind the back of the rollups, which is how to tell what was read. */
const addOutput = ({ id }) =>
  db().$executeRaw`UPDATE conversations SET output_tokens = output_tokens + 1 WHERE project_id = ${id}`;
const FILTERED = "measure=output_tokens&model=gpt-4o";

async function rolledUp(name: string, count = 2) {
  const made = await projectWith(name, count);
  await rollUpQuiet(0);
  return made;
}

test("a filter reads the sheet of a quiet hour, and never one that has been replaced", async () => {
  const { project: own } = await rolledUp("replaced");
  await addOutput(own);
  expect([await total(own, FILTERED), await total(own, "measure=output_tokens")]).toEqual([20, 20]);
  await give(as("Ann", own), { session_id: "chat-0", name: "stars", value: 1 });
  expect(await total(own, FILTERED)).toBe(22);
  await rollUpQuiet(0);
  await addOutput(own);
  expect([await total(own, FILTERED), await total(own, "measure=output_tokens")]).toEqual([22, 22]);
});

test("a filter does not reveal a score that a blind queue hides", async () => {
  const { project: own, conversations } = await projectWith("blind", 2);
  for (const { id } of conversations) await give(as("Ann", own), { conversation_id: id, name: "stars", value: 1 });
  await queueIn(own, { blind: true, fill: { method: "filter", query: `id=${conversations[0].id}` } });
  await rollUpQuiet(0);
  const seenBy = (name: string, filter: string) => total(as(name, own), `measure=conversations&${filter}`);
  expect([await seenBy("Ann", "score=stars"), await seenBy("Ann", "without_score=stars")]).toEqual([2, null]);
  expect([await seenBy("Bob", "score=stars"), await seenBy("Bob", "without_score=stars")]).toEqual([1, 1]);
  expect(await total({ ...as("Bob", own), standing: "reviewer" }, "measure=conversations&score=stars")).toBeNull();
});

test.each([
  ["that was rolled up without a sheet", undefined],
  ["with more conversations than a query may hold", JSON.stringify(["stamp", MOST_ROWS + 1, []])],
  ["with more bytes than a query may hold", JSON.stringify(["stamp", 2, [MOST_BYTES + 1]])],
])("an hour %s is scanned", async (name, edition) => {
  const { project: own } = await rolledUp(name.replaceAll(" ", "-"));
  await addOutput(own);
  await db().$executeRaw`
    UPDATE rollups SET body = body - 'edition' || ${JSON.stringify({ edition })}::jsonb
    WHERE project_id = ${own.id} AND part = 'sums'`;
  expect(await total(own, FILTERED)).toBe(22);
});

test("a part that is too large is left out, and only what needs it is scanned", async () => {
  const { project: own } = await projectWith("wordy", 2);
  const pairs = Math.ceil(MAX_PART_BYTES / 500);
  await db().$executeRaw`
    UPDATE conversations SET meta_pairs = meta_pairs || ARRAY['plan=pro'] || ARRAY(
      SELECT 'note=' || n || repeat('x', 500) FROM generate_series(1, ${pairs}::int) n)
    WHERE project_id = ${own.id}`;
  await rollUpQuiet(0);
  await addOutput(own);
  expect([await total(own, FILTERED), await total(own, "measure=output_tokens&meta=plan=pro")]).toEqual([20, 22]);
});

test("a split with very many keys is scanned, and tied keys rank alike either way", async () => {
  const record = (n: number) => ({
    started_at: new Date(START + n).toISOString(),
    messages: [say.user(`${n}`)],
    meta: { request: n, face: ["😀", "！"][n % 2] },
  });
  await importInto("many-keys", times(MOST_KEYS + 2, record));
  await rollUpQuiet(0);
  const own = await projectNamed("many-keys");
  const { groups } = await scanned(own, `measure=conversations&split=meta.face&top=1&source=import&${ALL}`);
  expect(groups.map(({ key }) => key)).toEqual(["！", null]);
  await db().$executeRaw`UPDATE conversations SET output_tokens = 1 WHERE project_id = ${own.id}`;
  const by = (key: string) => total(own, `measure=output_tokens&source=import&split=meta.${key}`);
  expect([await by("face"), await by("request")]).toEqual([null, MOST_KEYS + 2]);
});

test("queries at once share what one of them reads, and outlive its failure", async () => {
  const { project: own } = await rolledUp("at-once");
  const hours = [{ hour: START / HOUR_MS, stamp: "one" }];
  let reads = 0;
  function read() {
    if (++reads === 1) throw new Error("The first fails");
    return reads;
  }
  const shelf = { part: "sums", fields: ["tokens"], read };
  const loads = await Promise.allSettled(times(4, () => load(db(), own, shelf, hours)));
  expect(loads.map((one) => one.value ?? one.reason.message)).toEqual(["The first fails", [2], [2], [2]]);
});

test("an hour with hundreds of tools keeps them apart", async () => {
  const record = (n: number) => {
    const calls = times(100, (at) => [`call ${at}`, `tool_${n * 90 + at}`, "{}"]);
    const messages = [say.user("Go"), say.calls(...calls), ...calls.map(([id]) => say.result(id, "fine"))];
    return { started_at: new Date(START + n).toISOString(), messages };
  };
  await importInto("many-tools", times(3, record));
  await rollUpQuiet(0);
  const own = await projectNamed("many-tools");
  const { total: all } = await scanned(own, `measure=tool_calls&split=tool&top=20&tool=tool_185&${ALL}`);
  expect(all.value).toBe(200);
  expect(await total(own, "measure=tool_calls&name=tool_279&source=import")).toBe(1);
});
