import { expect, test } from "vitest";
import { queryOf } from "@/lib/api/route";
import { deleteConversation } from "@/lib/care/delete/bulk";
import { applyRetention, setRetention } from "@/lib/care/retention";
import { db, engine } from "@/lib/db/client";
import { renameFailureMode } from "@/lib/review/failure-modes";
import { storeVerdicts } from "@/lib/rules/audit/scores";
import { SETTLED } from "@/lib/scores/names";
import { deleteScore } from "@/lib/scores/remove";
import { type Random, random, times } from "@/lib/stats/random";
import { expectAsScanned } from "@/lib/testing/dashboard-scan";
import { planTraffic, spansOf } from "@/lib/testing/dashboard-traffic";
import { useDatabase } from "@/lib/testing/database";
import { tablesHolding } from "@/lib/testing/everything";
import { importInto } from "@/lib/testing/files";
import { deliver, projectNamed } from "@/lib/testing/ingest";
import { as, give, queueIn } from "@/lib/testing/review";
import { agentSpan, modelSpan, say } from "@/lib/testing/spans";
import { HOUR_MS } from "@/lib/time/calendar";
import { measure } from "../measure";
import { toolPaths } from "../paths";
import { MEASURES, measureQuerySchema, pathsQuerySchema, scopeSchema } from "../schema";
import { scoresInUse } from "../scores-in-use";
import { rollUp } from "./build";
import { MOST_EMBEDDED, rollUpQuiet } from "./job";
import { MAX_META_VALUES } from "./sums";

useDatabase();

// Paris loses an hour at 01:00 UTC, four hours in.
const START = Date.parse("2026-03-28T21:00Z");
const SKETCH_START = START - Date.UTC(2026, 0, 5);
const HOURS = 7;
const ALL = "from=2026-03-28T18:00:00Z&to=2026-03-29T08:00:00Z";
const ZONES = ["UTC", "Europe/Paris", "Europe/Paris", "Asia/Kathmandu", "Australia/Adelaide"];
const SPLITS = ["", "", "model", "agent", "prompt", "meta.plan", "meta.none", "tool", "failure_mode"];

const FILTERS = [
  "errors=true",
  "model=gpt-4o",
  "meta=plan=free",
  "score=stars>=2",
  "without_score=careful",
  "tool=search",
];

async function expectAllAsScanned(r: Random, project, measures: number): Promise<void> {
  const instant = (from: number, to: number): string =>
    new Date(START + r.int(from, to) * HOUR_MS + r.pick([0, 0, 1, 25 * 60_000])).toISOString();
  const range = (): string => (r.chance(0.5) ? ALL : `from=${instant(1, 3)}&to=${instant(4, 8)}`);
  const scope = (): string => `${range()}&zone=${r.pick(ZONES)}&${r.chance(0.3) ? r.pick(FILTERS) : ""}`;
  const asker = () => (r.chance(0.5) ? project : as(r.pick(["Ann", "Bob"]), project));
  const drawn = times(measures, () => r.pick(Object.keys(MEASURES)));
  for (const kind of drawn) {
    const { needs, of } = MEASURES[kind];
    const name = needs ? r.pick(["stars", "careful"]) : of === "call" ? r.pick(["", "", "search"]) : "";
    const bucket = r.pick(["", "hour", "day", "week"]);
    const shape = `name=${name}&split=${r.pick(SPLITS)}&top=${r.int(1, 3)}&bucket=${bucket}&previous=true`;
    await expectAsScanned(measure, measureQuerySchema, asker(), `measure=${kind}&${shape}&${scope()}`);
  }
  // These notice any hour that a write has left out of date.
  for (const kind of [
    "tokens&split=model",
    "score_mean&name=stars",
    "violation_rate&name=careful",
    "cost&split=failure_mode&top=1",
    "tool_calls&score=stars&split=agent",
  ]) {
    await expectAsScanned(measure, measureQuerySchema, asker(), `measure=${kind}&${ALL}&bucket=hour`);
  }
  await expectAsScanned(scoresInUse, scopeSchema, asker(), ALL);
  await expectAsScanned(toolPaths, pathsQuerySchema, project, `${scope()}&top=${r.int(1, 3)}&depth=${r.int(1, 6)}`);
}

function writers(r: Random, project): Record<string, () => Promise<unknown>> {
  const { name, id: projectId } = project;
  const when = (): number => r.int(0, HOURS * 4) * (HOUR_MS / 4) - r.pick([0, 0, 1]);
  const someone = () => as(r.pick(["Ann", "Bob"]), project);
  const pickOf = async (table, where = {}) =>
    r.pick(await table.findMany({ where: { projectId, ...where }, orderBy: { id: "asc" } }));
  const conversation = async (): Promise<string> => (await pickOf(db().conversation)).id;
  const score = async (body) => give(someone(), { conversation_id: await conversation(), ...body });
  const lone = (trace: string) =>
    modelSpan({ trace, id: trace, at: SKETCH_START + when(), history: [say.user(trace)] });
  const held = [];
  return {
    async arrive() {
      const spans = planTraffic(
        r.int(0, 1e9),
        times(3, () => START + when()),
      ).flatMap(spansOf);
      held.push(...spans.splice(r.int(1, spans.length), 3));
      await deliver(name, spans);
    },
    late: () => deliver(name, [...held.splice(0), lone(r.hex(8))]),
    async startEarlierOrMerge() {
      const [trace, session] = [r.hex(8), r.pick(["one", "two"])];
      await deliver(name, [lone(trace)]);
      await give(someone(), { trace_id: (await pickOf(db().trace)).id, name: "stars", value: r.int(1, 5) });
      await rollUpQuiet(0);
      await deliver(name, [agentSpan({ trace, id: `${trace} root`, session, at: SKETCH_START + when() })]);
    },
    imported: () =>
      importInto(name, [{ started_at: new Date(START + when()).toISOString(), messages: [say.user(r.hex(8))] }]),
    rate: () => score({ name: "stars", value: r.int(0, 50) / 10 }),
    settle: () => score({ name: "stars", value: r.pick([1, 1e200]), key: SETTLED }),
    judge: () =>
      score({
        name: "stars",
        source: "judge",
        evaluator_version: r.int(1, 2),
        ...r.pick([{ value: 1 }, { error: "No" }]),
      }),
    async tag() {
      const conversation_id = await conversation();
      for (const label of ["rude", "lost", "vague"])
        await score({ conversation_id, name: "failure_mode", label, key: label });
      await score({ name: "failure_mode", label: "vague" });
      await rollUpQuiet(0);
      await renameFailureMode(project, "rude", r.pick(["curt", "slow"]));
    },
    async unscore() {
      await score({ name: "stars", value: 2 });
      await rollUpQuiet(0);
      await deleteScore(project, (await pickOf(db().score, { deleted: false })).id);
    },
    async audit() {
      const judged = [{ id: await conversation(), verdict: { passed: r.chance(0.5), label: "seen" } }];
      await storeVerdicts(project, { name: "careful", version: r.int(1, 2) }, judged, []);
    },
    erase: async () => deleteConversation(project, await conversation()),
    hide: async () =>
      queueIn(project, {
        name: r.hex(8),
        blind: true,
        fill: { method: "filter", query: `id=${await conversation()}` },
      }),
  };
}

test("after any mix of writes, figures equal those of a scan", async () => {
  const seed = Number(process.env.TOOLMARK_FUZZ_SEED ?? 1);
  const r = random(seed, 0);
  const starts = times(12, () => START + r.int(0, HOURS * HOUR_MS));
  await deliver(`mixed-${seed}`, planTraffic(seed, starts).flatMap(spansOf));
  const project = await projectNamed(`mixed-${seed}`);
  const kinds = Object.values(writers(r, project));
  const order = kinds.map((write) => ({ write, at: r.next() })).sort((a, b) => a.at - b.at);
  for (const { write } of order) {
    await rollUpQuiet(0);
    await write();
    await expectAllAsScanned(r, project, 1);
  }
  // Two builders beside a writer, as two servers would be.
  for (const write of kinds) await Promise.all([write(), rollUpQuiet(0), rollUpQuiet(0)]);
  await expectAllAsScanned(r, project, 5);
  await rollUpQuiet(0);
  expect(await db().rollupChange.count()).toBe(0);
  await expectAllAsScanned(r, project, 40);
});

const total = async (project, query: string) =>
  measure(project, measureQuerySchema.parse(queryOf(new URLSearchParams(`${query}&${ALL}`))));

test("a quiet hour is read from its rollup, and a changed one from its conversations", async () => {
  await deliver("quiet", planTraffic(3, [START, START + HOUR_MS]).flatMap(spansOf));
  const project = await projectNamed("quiet");
  expect(await rollUpQuiet(3600)).toBe(0);
  expect(await rollUpQuiet(0)).toBe(2);
  const before = (await total(project, "measure=output_tokens")).total.value;
  // Behind the back of the rollups, which is how to tell what was read.
  await db().$executeRaw`UPDATE conversations SET output_tokens = output_tokens + 1 WHERE project_id = ${project.id}`;
  expect((await total(project, "measure=output_tokens")).total.value).toBe(before);
  await give(as("Ann", project), { session_id: "chat-3-0", name: "stars", value: 1 });
  expect((await total(project, "measure=output_tokens")).total.value).toBe(before + 1);
});

test("an hour of several pages is whole, and a key with many values is left to its sheet", async () => {
  const records = times(1100, (n) => ({
    started_at: new Date(START + (n % 7)).toISOString(),
    messages: [say.user(`Question ${n}`)],
    meta: { many: n % (MAX_META_VALUES + 1), ...(n % 3 === 0 && { few: n % 2 }) },
  }));
  await importInto("busy", records);
  const project = await projectNamed("busy");
  await rollUpQuiet(0);
  const parts = (await db().rollup.findMany({ where: { projectId: project.id } })).map(({ part }) => part);
  expect([parts.includes("sums by meta.few"), parts.includes("sums by meta.many")]).toEqual([true, false]);
  for (const split of ["meta.few", "meta.many"]) {
    await expectAsScanned(measure, measureQuerySchema, project, `measure=conversations&split=${split}&${ALL}`);
  }
  expect((await total(project, "measure=conversations")).total.value).toBe(1100);
});

test("the embedded database leaves a very large hour to the scan", async () => {
  const record = { started_at: new Date(START).toISOString(), messages: [say.user("Hello")] };
  await importInto("huge", [record]);
  const project = await projectNamed("huge");
  await db().$executeRaw`
    INSERT INTO conversations SELECT (jsonb_populate_record(c, jsonb_build_object('id', 'copy' || n))).*
    FROM conversations c, generate_series(1, ${MOST_EMBEDDED}::int) n WHERE c.project_id = ${project.id}`;
  await rollUpQuiet(0);
  expect((await db().rollup.count({ where: { projectId: project.id } })) > 0).toBe(engine() === "postgres");
  expect((await total(project, "measure=conversations")).total.value).toBe(MOST_EMBEDDED + 1);
});

test("a deleted or expired conversation's metadata leaves the rollups with it", async () => {
  const planned = planTraffic(4, [START, START + 1]).map((one, n) => ({ ...one, plan: ["narwhal", "ocelot"][n] }));
  await deliver("private", planned.flatMap(spansOf));
  const project = await projectNamed("private");
  await rollUpQuiet(0);
  expect(await tablesHolding("narwhal")).toContain("rollups");
  const { id } = await db().conversation.findFirstOrThrow({ where: { metaPairs: { has: "plan=narwhal" } } });
  await Promise.all([deleteConversation(project, id), rollUp(project, START / HOUR_MS)]);
  expect(await tablesHolding("narwhal")).toEqual([]);
  await rollUpQuiet(0);
  await setRetention(project, { days: 1, spare_annotated: false });
  await applyRetention(project, new AbortController().signal, Date.now() + 4000 * 24 * HOUR_MS);
  expect(await tablesHolding("ocelot")).toEqual([]);
  expect((await total(project, "measure=conversations")).total.value).toBeNull();
});
