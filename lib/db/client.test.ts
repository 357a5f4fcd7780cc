import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { db, transaction } from "./client";

useDatabase();

it("gives each of many concurrent statements with large parameters its own answer", async () => {
  async function ask(worker: number) {
    for (let round = 0; round < 90; round++) {
      const text = `${worker}:${round};`.repeat(2_000 + ((worker * 7 + round * 13) % 40) * 1_000);
      const column = `answer_${worker}`;
      const rows = await db().$queryRawUnsafe(`SELECT md5($1::text) AS ${column}`, text);
      expect(rows).toEqual([{ [column]: createHash("md5").update(text).digest("hex") }]);
    }
  }
  await Promise.all(Array.from({ length: 12 }, (_, worker) => ask(worker)));
});

it("keeps concurrent transactions apart", async () => {
  const outcomes = await Promise.allSettled(
    Array.from({ length: 30 }, (_, n) =>
      transaction(async (tx) => {
        await tx.project.create({ data: { name: `${n % 2 ? "lost" : "kept"} ${n}` } });
        await tx.$queryRaw`SELECT 1 / ${1 - (n % 2)}::int`;
      }),
    ),
  );
  expect(outcomes.filter(({ status }) => status === "rejected")).toHaveLength(15);
  expect((await db().project.findMany()).map(({ name }) => name.slice(0, 4))).toEqual(Array(15).fill("kept"));
});

it("stores an instant as it is given", async () => {
  const createdAt = new Date("2026-10-25T01:30:00.123Z");
  await db().project.create({ data: { name: "instant", createdAt } });
  expect(
    await db().$queryRaw`
      SELECT created_at, (extract(epoch FROM created_at) * 1000)::float8 AS ms FROM projects WHERE name = 'instant'`,
  ).toEqual([{ created_at: createdAt, ms: createdAt.getTime() }]);
});

it("collates ids by byte, and does not compress packs again", async () => {
  expect(
    await db().$queryRaw`
      SELECT DISTINCT collation_name::text FROM information_schema.columns
      WHERE table_schema = current_schema() AND data_type = 'character varying' AND table_name <> '_prisma_migrations'`,
  ).toEqual([{ collation_name: "C" }]);
  expect(
    await db().$queryRaw`
      SELECT attstorage::text FROM pg_attribute
      WHERE attname = 'data' AND attrelid IN ('blobs'::regclass, 'packs'::regclass) ORDER BY attrelid::regclass::text`,
  ).toEqual([{ attstorage: "e" }, { attstorage: "e" }]);
});
