import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { createScratch, runSql } from "@/lib/testing/scratch";
import { startEmbedded } from "./start";

async function start(dataDir: string, onLost = vi.fn()) {
  const embedded = await startEmbedded(dataDir, onLost);
  onTestFinished(embedded.stop);
  return embedded;
}

/** Longer than a socket's path may be. */
async function longDataDir() {
  const { dataDir } = await createScratch(null);
  const long = path.join(dataDir, "a long name ü ".repeat(10).trim());
  mkdirSync(long);
  renameSync(path.join(dataDir, "postgres"), path.join(long, "postgres"));
  return long;
}

it("reports its death, keeps what was committed, and gives the dead one's lock to exactly one of many", async () => {
  const dataDir = await longDataDir();
  const onLost = vi.fn();
  const first = await start(dataDir, onLost);
  await runSql(first.url, "CREATE TABLE kept AS SELECT 1 AS n");
  process.kill(first.pid, "SIGKILL");
  await expect.poll(() => String(onLost.mock.calls[0])).toContain("stopped unexpectedly");

  const outcomes = await Promise.allSettled([1, 2, 3].map(() => start(dataDir)));
  const winners = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  expect(winners).toHaveLength(1);
  expect(await runSql(winners[0].url, "SELECT n FROM kept")).toEqual([{ n: 1 }]);
  for (const outcome of outcomes) {
    if (outcome.status === "rejected") expect(outcome.reason.message).toContain("in use by another Toolmark");
  }
});

it("admits nobody without its secret", async () => {
  const url = new URL((await start((await createScratch(null)).dataDir)).url);
  url.username = "postgres";
  await expect(runSql(url.href, "SELECT 1")).rejects.toThrow("Connection terminated");
});

it("says why a data directory cannot be used", async () => {
  const file = path.join((await createScratch(null)).dataDir, "file");
  writeFileSync(file, "");
  await expect(start(file)).rejects.toThrow(`cannot open the data directory ${file}: EEXIST`);
});
