import { beforeAll, describe, expect, test } from "vitest";
import { queryOf } from "@/lib/api/route";
import { filterOfQuery } from "@/lib/conversations/queries/from-query";
import { countConversations, summariesAfter } from "@/lib/conversations/queries/list";
import { db, transaction } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { SETTLED } from "@/lib/scores/names";
import { deleteScore } from "@/lib/scores/remove";
import { type Scoring, saveScores } from "@/lib/scores/save";
import { estimateMean } from "@/lib/stats/mean";
import { wilson } from "@/lib/stats/proportion";
import { times } from "@/lib/stats/random";
import { erred, KEYS, type One, ORACLES, TRAFFIC, total } from "@/lib/testing/dashboard-oracles";
import { type Planned, planTraffic, spansOf, UNPRICED_MODEL } from "@/lib/testing/dashboard-traffic";
import { useDatabase } from "@/lib/testing/database";
import { deliver, projectNamed } from "@/lib/testing/ingest";
import { as, give, projectWith, queueIn } from "@/lib/testing/review";
import { measure } from "./measure";
import { toolPaths } from "./paths";
import { rollUpQuiet } from "./rollups/job";
import {
  type Drill,
  type Figure,
  type Measure,
  type Measured,
  measureQuerySchema,
  pathsQuerySchema,
  scopeSchema,
} from "./schema";
import { scoresInUse } from "./scores-in-use";

useDatabase();

let project: Project;
beforeAll(async () => {
  await deliver("shop", TRAFFIC.flatMap(spansOf));
  project = await projectNamed("shop");
  const scores = TRAFFIC.flatMap(({ session: session_id, judged, stars, violated, modes }): Scoring[] => {
    const judge = { session_id, name: "helpful", source: "judge" } as const;
    const verdict = judged === "error" ? { error: "No reply" } : { value: Number(judged), passed: judged };
    return [
      // The first version said the opposite, and is no longer in force.
      ...(judged === undefined
        ? []
        : [
            { ...judge, evaluator_version: 1, value: Number(!judged), passed: !judged },
            { ...judge, evaluator_version: 2, ...verdict },
          ]),
      ...stars.map((value, n) => ({ session_id, name: "stars", source: "user" as const, key: `${n}`, value })),
      ...(violated === undefined
        ? []
        : [
            {
              session_id,
              name: "ask_first",
              source: "code" as const,
              evaluator_version: 1,
              value: Number(!violated),
              passed: !violated,
            },
          ]),
      ...modes.map((label) => ({ session_id, name: "failure_mode", label, key: label })),
    ];
  });
  await transaction((tx) => saveScores(tx, as("Generated", project), scores));
  await db().rule.create({ data: { projectId: project.id, name: "ask_first", version: 1, definition: "{}" } });
  // These tests read sums and sheets. Those of rollups/ and sheets/ hold the scan to the same figures.
  await rollUpQuiet(0);
});

const ask = (query: string, of = project): Promise<Measured> =>
  measure(of, measureQuerySchema.parse(queryOf(new URLSearchParams(query))));
async function expectOpens({ filter, conversations }: Drill, expected: Planned[]): Promise<void> {
  expect(conversations, filter).toBe(expected.length);
  const listed = await summariesAfter(project, filterOfQuery(filter), 1000);
  expect(listed.map(({ session_id }) => session_id).sort(), filter).toEqual(
    expected.map(({ session }) => session).sort(),
  );
}

async function expectFigure(
  figure: Figure | null | undefined,
  kind: Measure,
  members: One[],
  tool = (_: string) => true,
) {
  const [numbers, combine, opens] = ORACLES[kind];
  const own = (one: One): number[] =>
    numbers(
      one,
      one.calls.filter((call) => tool(call.tool)),
    );
  const all = members.flatMap(own);
  expect(figure).toMatchObject({ count: all.length, value: all.length === 0 ? null : expect.closeTo(combine(all), 8) });
  const opened = members.filter((one) => opens === "all" || own(one).some((value) => opens === "some" || value > 0));
  await expectOpens(figure as Figure, opened);
}

/** By the platform's own calendar, which shares no code with the buckets. */
function onDays(zone: string, first: string, last = first): One[] {
  const format = new Intl.DateTimeFormat("sv", { timeZone: zone });
  return TRAFFIC.filter(({ start }) => format.format(start) >= first && format.format(start) <= last);
}

const ALL = "from=2026-03-01&to=2026-05-01";

describe.each(Object.keys(ORACLES) as Measure[])(
  "%s equals an independent count, and opens its conversations",
  (kind) => {
    const base = `measure=${kind}&name=${ORACLES[kind][3] ?? ""}`;

    test.each([
      ["Europe/Paris", ["2026-03-28", "2026-03-29", "2026-03-30"], "2026-03-31", ["2026-03-25", "2026-03-27"]],
      ["Pacific/Chatham", ["2026-04-04", "2026-04-05", "2026-04-06"], "2026-04-07", ["2026-04-01", "2026-04-03"]],
    ] as const)("by day as the clocks change in %s", async (zone, days, to, before) => {
      const data = await ask(`${base}&zone=${zone}&from=${days[0]}&to=${to}&bucket=day&previous=true`);
      expect(data.points).toHaveLength(3);
      for (const [index, day] of days.entries()) await expectFigure(data.points[index], kind, onDays(zone, day));
      await expectFigure(data.total, kind, onDays(zone, days[0], days[2]));
      await expectFigure(data.previous, kind, onDays(zone, before[0], before[1]));
    });

    test("by each split, with the rest", async () => {
      for (const [split, keysOf] of Object.entries(KEYS)) {
        const data = await ask(`${base}&${ALL}&split=${split}&top=2`);
        const top = data.groups.flatMap(({ key }) => key ?? []);
        expect([top.length, data.groups.length]).toEqual([2, split === "agent" ? 2 : 3]);
        for (const { key, total: figure } of data.groups) {
          const fits = (value?: string): boolean => (key === null ? !top.includes(value ?? "") : value === key);
          await expectFigure(
            figure,
            kind,
            TRAFFIC.filter((one) => keysOf(one).some(fits)),
            split === "tool" ? fits : undefined,
          );
        }
        await expectFigure(data.total, kind, TRAFFIC);
      }
    });
  },
);

test("the repeated hour is two buckets, and an idle one is a gap", async () => {
  const { buckets, points } = await ask(
    "measure=conversations&zone=Pacific/Chatham&from=2026-04-05&to=2026-04-06&bucket=hour",
  );
  const midnight = Date.parse("2026-04-04T10:15Z");
  expect(buckets.map(({ from }) => Date.parse(from))).toEqual(times(25, (hour) => midnight + hour * 3_600_000));
  const counts = times(
    25,
    (hour) => TRAFFIC.filter(({ start }) => Math.floor((start - midnight) / 3_600_000) === hour).length || null,
  );
  expect(counts).toContain(null);
  expect(points.map(({ value }) => value)).toEqual(counts);
});

test("a filter narrows figures and their links, and a name picks one tool", async () => {
  const members = TRAFFIC.filter(
    ({ agent, calls }) => agent === "sales" && calls.some(({ tool }) => tool === "search"),
  );
  const data = await ask(`measure=tool_error_rate&name=lookup_order&agent=sales&tool=search&${ALL}`);
  await expectFigure(data.total, "tool_error_rate", members, (tool) => tool === "lookup_order");
  await expectFigure(
    (await ask(`measure=errors&errors=false&${ALL}`)).total,
    "errors",
    TRAFFIC.filter((one) => !erred(one)[0]),
  );
});

test("intervals are those of lib/stats, and what is unknown is counted beside the figure", async () => {
  const count = (judged: unknown): number => TRAFFIC.filter((one) => one.judged === judged).length;
  const rate = wilson(count(true), count(true) + count(false));
  expect((await ask(`measure=pass_rate&name=helpful&${ALL}`)).total).toMatchObject({
    ci_low: rate.low,
    ci_high: rate.high,
    unknown: count("error"),
  });
  const { interval } = estimateMean(TRAFFIC.map(({ stars }) => stars).filter(({ length }) => length > 0));
  expect((await ask(`measure=score_mean&name=stars&${ALL}`)).total.ci_low).toBeCloseTo(interval?.low ?? 0, 9);
  const unknown = TRAFFIC.filter(({ model }) => model === UNPRICED_MODEL).length;
  expect((await ask(`measure=cost&model=${UNPRICED_MODEL}&${ALL}`)).total).toMatchObject({ value: null, unknown });
  const inUse = await scoresInUse(project, scopeSchema.parse({ from: "2026-03-01", to: "2026-05-01" }));
  expect(Object.fromEntries(inUse.map((one) => [one.name, one.measure]))).toEqual({
    helpful: "pass_rate",
    stars: "score_mean",
    ask_first: "violation_rate",
  });
});

test("paths and transitions equal an independent count, and open their conversations", async () => {
  const { nodes, links, transitions } = await toolPaths(
    project,
    pathsQuerySchema.parse({ from: "2026-03-01", to: "2026-05-01", top: "2", depth: "3" }),
  );
  const at = (index: number) => (one: One) => {
    const { step = 0, kind, tool } = nodes[index] ?? {};
    const called = one.calls[step - 1]?.tool;
    if (kind === "end") return one.calls.length === step - 1;
    return kind === "tool"
      ? called === tool
      : called !== undefined && !nodes.some((node) => node.step === step && node.tool === called);
  };
  const failedAt = (index: number) => (one: One) => one.calls[(nodes[index]?.step ?? 0) - 1]?.failed;
  expect(nodes.map(({ kind }) => kind)).toEqual(times(3, () => ["tool", "tool", "rest", "end"]).flat());
  for (const [index, node] of nodes.entries()) {
    await expectOpens(node, TRAFFIC.filter(at(index)));
    await expectOpens(node.failed, TRAFFIC.filter(at(index)).filter(failedAt(index)));
  }
  for (const link of links) {
    const members = TRAFFIC.filter(at(link.source)).filter(at(link.target));
    await expectOpens(link, members);
    await expectOpens(link.failed, members.filter(failedAt(link.source)));
  }
  expect(total(links.map((link) => link.conversations))).toBe(
    total(TRAFFIC.map(({ calls }) => Math.min(2, calls.length))),
  );
  expect(total(transitions.map(({ calls }) => calls))).toBe(
    total(TRAFFIC.map(({ calls }) => Math.max(0, calls.length - 1))),
  );
  for (const pair of transitions) {
    await expectOpens(
      pair,
      TRAFFIC.filter(({ calls }) =>
        calls.some(({ tool }, n) => tool === pair.first && calls[n + 1]?.tool === pair.next),
      ),
    );
  }
});

test("late spans, deletes and other sources show at once", async () => {
  const [planned] = planTraffic(2, [Date.parse("2026-04-01")]) as [Planned];
  const spans = spansOf({ ...planned, calls: times(2, () => ({ tool: "refund", failed: true, ms: 5 })) });
  await deliver("late", spans.slice(0, 3));
  const late = await projectNamed("late");
  const calls = async (more = ""): Promise<number | null> =>
    (await ask(`measure=tool_calls&${ALL}${more}`, late)).total.value;
  expect(await calls()).toBe(1);
  await deliver("late", spans);
  expect(await calls()).toBe(2);
  await db().conversation.updateMany({ where: { projectId: late.id }, data: { source: "experiment" } });
  expect([await calls(), await calls("&source=experiment")]).toEqual([null, 2]);
  await db().conversation.deleteMany({ where: { projectId: late.id } });
  expect(await calls("&source=experiment")).toBeNull();
});

test("only scores that are in force and that the asker may see count", async () => {
  const { project: blind, conversations } = await projectWith("blind", 1);
  const score = { conversation_id: conversations[0]?.id, name: "stars" };
  const seenBy = async (name: string): Promise<[number | null, number]> => {
    const { total: figure } = await ask("measure=score_mean&name=stars&from=2026-01-01&to=2026-02-01", as(name, blind));
    return [figure.value, await countConversations(as(name, blind), filterOfQuery(figure.filter))];
  };
  await give(as("A", blind), { ...score, value: 1 });
  await give(as("B", blind), { ...score, value: 2 });
  expect(await seenBy("C")).toEqual([1.5, 1]);
  const settled = await give(as("A", blind), { ...score, value: 1e200, key: SETTLED });
  expect(await seenBy("C")).toEqual([1e200, 1]);
  await deleteScore(as("A", blind), settled.id);
  await queueIn(blind, { blind: true });
  expect([await seenBy("B"), await seenBy("C")]).toEqual([
    [2, 1],
    [null, 0],
  ]);
});

test.each([
  ["measure=pass_rate", "needs the name"],
  ["measure=cost&zone=Mars/Olympus", "Expected a time zone"],
  ["measure=cost&split=colour", "meta.KEY"],
  ["measure=cost&from=2026-02-01&to=2026-01-01", "start before it ends"],
  ["measure=cost&from=2020-01-01&to=2026-01-01&bucket=hour", "more than 800 hours"],
  ['measure=cost&mark={"kind":"step"}', "Expected a mark"],
])("%s is refused with its cause", async (query, cause) => {
  await expect(async () => ask(query)).rejects.toThrow(cause);
});
