import { expect, it } from "vitest";
import { db, engine } from "@/lib/db/client";
import { useDatabase } from "@/lib/testing/database";
import { maintainDatabase } from "./maintain-database";

useDatabase();

const maintain = () => maintainDatabase.run({}, { signal: new AbortController().signal, progress() {} });

it("keeps a churning table and the log from growing, and leaves quiet tables alone", async ({ skip }) => {
  skip(engine() !== "embedded", "a Postgres server looks after itself");
  await db().$executeRaw`CREATE TABLE churn (body text)`;
  for (let round = 0; round < 5; round++) {
    await db().$executeRaw`INSERT INTO churn SELECT repeat('x', 1800) FROM generate_series(1, 6000)`;
    await db().$executeRaw`DELETE FROM churn`;
    await maintain();
  }
  const [sizes] = await db().$queryRaw<[{ table: number; log: number }]>`
    SELECT pg_relation_size('churn')::int AS table, (pg_current_wal_lsn() - redo_lsn)::int AS log
    FROM pg_control_checkpoint()`;
  expect(sizes.table).toBeLessThan(1_000_000);
  expect(sizes.log).toBeLessThan(35_000_000);
  expect(
    await db().$queryRaw`SELECT relname::text FROM pg_stat_user_tables WHERE vacuum_count + analyze_count > 0`,
  ).toEqual([{ relname: "churn" }]);
});
