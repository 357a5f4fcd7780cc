import type { Server } from "@/e2e/support/server";
import type { Summary } from "@/lib/conversations/schema";
import type { Drill } from "@/lib/dashboards/schema";
import { type Random, random, times } from "@/lib/stats/random";
import { SCANNED } from "@/lib/testing/dashboard-traffic";
import { runSql, type Scratch } from "@/lib/testing/scratch";
import { getAll, PROJECT, sendAll, untilReadable } from "./client";
import { DAYS, FROM, keepOriginals, multiplyTo } from "./multiply";
import { withServer } from "./server";
import { percentile, timed } from "./timing";
import { inBatches, liveSpans } from "./traffic/live";
import { encodeRequest } from "./traffic/protobuf";

const SESSIONS = 120;
const [WARM_UPS, RUNS] = [10, 60];
const [QUICK_MS, LIMIT_MS, GROWTH] = [50, 300, 2];

const RANGE = `from=${FROM}&to=${new Date(Date.parse(FROM) + DAYS * 86_400_000).toISOString()}`;
const charted = (query: string): [string, string] => [query, `measure?measure=${query}&bucket=day&previous=true`];
const ranked = (query: string): [string, string] => [query, `measure?measure=${query}&top=8&previous=true`];

/** Every request of the overview that reads conversations, and then some of them with each split and in another zone. */
const QUERIES: [name: string, path: string][] = [
  ["Scores in use", "measure/scores?"],
  ...["pass_rate&name=helpful", "score_mean&name=helpful", "violation_rate&name=careful", "review_coverage"].map(
    charted,
  ),
  ranked("failure_modes&split=failure_mode"),
  ...["tool_calls", "tool_error_rate", "tool_latency_p95"].map(charted),
  ...["tool_calls", "tool_error_rate", "tool_latency_p50", "tool_latency_p95"].map((one) =>
    ranked(`${one}&split=tool`),
  ),
  ["Paths and transitions", "tool-paths?"],
  ...["conversations", "tokens", "cost", "error_rate", "latency_p50", "latency_p95"].map(charted),
  ...[
    "cost&split=model",
    "latency_p95&split=agent",
    "pass_rate&name=helpful&split=prompt",
    "conversations&split=meta.plan",
    "cost&split=tool",
    "tool_latency_p95&split=agent",
    // Each midnight there cuts an hour.
    "tool_error_rate&zone=Asia/Kathmandu",
  ].map(charted),
];

/** The first of them, which the overview asks for at once. */
const OVERVIEW = QUERIES.slice(
  0,
  QUERIES.findIndex(([name]) => name.includes("split=model")),
);
/** As the screens do it, which makes a query of scores look for blind queues. */
const AS_A_PERSON = { headers: { "x-toolmark-reviewer": "Generated" } };

/** From one that keeps a conversation in a hundred to one that keeps nearly all. */
const FILTERS: ((r: Random, one: Summary) => string)[] = [
  (r) => `errors=${r.chance(0.5)}`,
  (_, one) => `model=${one.models[0]}`,
  (r, one) => `agent=${one.agent_names[0]}&meta=region=${r.pick(["eu", "us"])}`,
  (r) => `meta=plan=${r.pick(["free", "pro", "team"])}`,
  (_, one) => `user_id=${one.user_id}`,
  (_, one) => `tool=${one.tool_calls[0]?.name ?? "none"}`,
  (r) => r.pick(["score=careful<1", "score=helpful", "without_score=failure_mode"]),
  (r) => `min_tokens=${r.int(1, 1000)}`,
  (r) => `min_duration_ms=${r.int(1, 20_000)}&max_cost=${r.int(1, 100) / 100}`,
];

async function call(server: Server, path: string, init?: RequestInit): Promise<string> {
  const response = await fetch(`${server.url}${PROJECT}/${path}`, init);
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response.text();
}

/** A rule's verdict on every conversation, a judge's on one in four, and a failure mode on one in twenty. */
async function seed(server: Server): Promise<Summary[]> {
  const r = random(1, 2);
  const spans = [...liveSpans({ seed: 1, sessions: SESSIONS, concurrency: 1 })];
  for (const { attributes } of spans) {
    if (attributes["openinference.span.kind"] !== "LLM") continue;
    const metadata = JSON.stringify({ plan: r.pick(["free", "pro", "team"]), region: r.pick(["eu", "us"]) });
    Object.assign(attributes, { metadata, "prompt.id": "desk", "llm.prompt_template.version": `${r.int(1, 3)}` });
  }
  await sendAll(
    server.otlpHttpUrl,
    Array.from(inBatches(spans), (batch) => encodeRequest(batch)),
    1,
  );
  await untilReadable(server.url, 200);
  const conversations = await getAll<Summary>(`${server.url}${PROJECT}/conversations`);
  for (const [index, { id }] of conversations.entries()) {
    const score = (body: object) =>
      call(server, "scores", { method: "POST", body: JSON.stringify({ conversation_id: id, ...body }) });
    const verdict = (passed: boolean): object => ({ passed, value: Number(passed), evaluator_version: 1 });
    await score({ name: "careful", source: "code", ...verdict(r.chance(0.9)) });
    if (index % 4 === 0) await score({ name: "helpful", source: "judge", ...verdict(r.chance(0.8)) });
    if (index % 20 === 0) await score({ name: "failure_mode", label: `mode ${r.int(1, 5)}`, author: "Generated" });
  }
  return conversations;
}

function ask(server: Server, path: string, filter: string): Promise<string> {
  return call(server, `${path}&${filter}&${RANGE}${path.includes("zone=") ? "" : "&zone=Europe/Paris"}`, AS_A_PERSON);
}

/** Holds the number of conversations behind a reply's total to the list's. */
async function check(server: Server, path: string, filter: string): Promise<void> {
  const { data } = JSON.parse(await ask(server, path, filter));
  const drill: Drill | undefined = data.total ?? data.nodes?.[0];
  if (!drill) return;
  const { total } = JSON.parse(await call(server, `conversations?limit=1&${drill.filter}`));
  if (total !== drill.conversations || (total === 0 && filter === ""))
    throw new Error(`${path}&${filter} stands for ${drill.conversations} conversations, and the list has ${total}`);
}

async function p95(server: Server, path: string, filters: string[]): Promise<number> {
  const taken: number[] = [];
  for (const filter of filters) taken.push(await timed(() => ask(server, path, filter)));
  return percentile(taken.slice(WARM_UPS), 0.95);
}

type Timed = { plain: number; filtered: number };

async function timeAll(server: Server, filters: string[]): Promise<Timed[]> {
  const results: Timed[] = [];
  for (const [, path] of QUERIES) {
    const plain = await p95(server, path, Array(filters.length).fill(""));
    results.push({ plain, filtered: await p95(server, path, filters) });
  }
  return results;
}

async function checkAll(server: Server, filters: string[]): Promise<void> {
  for (const [, path] of QUERIES) {
    for (const filter of ["", ...filters.slice(0, FILTERS.length)]) await check(server, path, filter);
  }
}

/** As in a project with traffic, the newest hour has changed since it was rolled up. */
async function grownTo(url: string, spans: number): Promise<string> {
  const there = await multiplyTo(url, spans);
  await runSql(
    url,
    `INSERT INTO rollup_changes (project_id, hour, changed_at)
      SELECT project_id, max(hour), now() + interval '1 day' FROM rollups GROUP BY 1`,
  );
  return there;
}

/** Straight after the rollups are made anew, so that the server has read none of them. */
async function timePages(server: Server): Promise<string[]> {
  const pages: [string, string][] = [
    ["First, with nothing in memory", ""],
    ["Again", ""],
    ["First with a filter", "model=gpt-4o"],
    ["With another value of it", "model=gpt-4.1"],
    ["With a filter that keeps nearly all", "min_tokens=1"],
    ["With one that keeps all, and scans", SCANNED],
  ];
  const rows: string[] = [];
  for (const [name, filter] of pages) {
    const ms = await timed(() => Promise.all(OVERVIEW.map(([, path]) => ask(server, path, filter))));
    rows.push(`| ${name} | ${ms.toFixed(0)} ms |`);
  }
  return rows;
}

function cell(small: number, large: number): string {
  const met = large < LIMIT_MS && (large <= QUICK_MS || large <= GROWTH * small);
  return `${small.toFixed(0)} to ${large.toFixed(0)} ms: ${met ? "met" : "**missed**"}`;
}

export async function measureDashboard(scratch: Scratch): Promise<void> {
  const url = scratch.databaseUrl;
  if (!url) return console.log("\nThe dashboard is measured only on Postgres. Set TEST_DATABASE_URL.");
  await withServer(scratch, async (server) => {
    const [conversations, r] = [await seed(server), random(1, 3)];
    const filters = times(WARM_UPS + RUNS, (n) => FILTERS[n % FILTERS.length]?.(r, r.pick(conversations)) ?? "");
    await keepOriginals(url);
    const few = await grownTo(url, 50_000);
    // This comes first, as code that is not yet compiled would slow the small size alone and flatter the growth.
    await checkAll(server, filters);
    const small = await timeAll(server, filters);
    const many = await grownTo(url, 500_000);
    const pages = await timePages(server);
    const large = await timeAll(server, filters);
    await checkAll(server, filters);
    console.log(`\n### Dashboard: p95 of ${RUNS} requests, small to large\n\nSmall: ${few}. Large: ${many}.`);
    console.log(`The target is under ${LIMIT_MS} ms, and over ${QUICK_MS} ms at most ${GROWTH} times the small.\n`);
    console.log("| Query | No filter | Changing filters |\n|---|---|---|");
    for (const [index, [name]] of QUERIES.entries()) {
      const [before, after] = [small[index] as Timed, large[index] as Timed];
      const cells = [cell(before.plain, after.plain), cell(before.filtered, after.filtered)];
      console.log(`| ${name} | ${cells.join(" | ")} |`);
    }
    console.log(`\n| The overview's ${OVERVIEW.length} requests at once | Large |\n|---|---|\n${pages.join("\n")}`);
  });
}
