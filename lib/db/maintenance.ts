import pg from "pg";
import { db } from "./client";

export type TableNeed = { name: string; vacuum: boolean; analyze: boolean };

/** Bounds both the write-ahead log on disk and the replay after a crash. */
const CHECKPOINT_BYTES = 32 * 1024 * 1024;

export async function checkpointIfDue(): Promise<void> {
  const [{ due }] = await db().$queryRaw<[{ due: boolean }]>`
    SELECT pg_current_wal_lsn() - redo_lsn > ${CHECKPOINT_BYTES}::int AS due FROM pg_control_checkpoint()`;
  if (due) await db().$executeRaw`CHECKPOINT`;
}

/**
 * Autovacuum's rule, a floor plus a share of the table, so small busy tables come up often and large ones seldom:
 * https://www.postgresql.org/docs/current/routine-vacuuming.html#AUTOVACUUM
 */
export async function tablesInNeed(): Promise<TableNeed[]> {
  // The backend publishes its counters at most once a second, and only as a statement ends.
  await db().$executeRaw`SELECT pg_stat_force_next_flush()`;
  return db().$queryRaw<TableNeed[]>`
    SELECT * FROM (
      SELECT c.relname::text AS name,
             s.n_dead_tup > 200 + 0.2 * c.reltuples OR s.n_ins_since_vacuum > 1000 + 0.2 * c.reltuples
               OR age(c.relfrozenxid) > 200000000 AS vacuum,
             s.n_mod_since_analyze > 200 + 0.2 * c.reltuples AS "analyze"
      FROM pg_stat_user_tables s JOIN pg_class c ON c.oid = s.relid
      ORDER BY c.relpages) need
    WHERE vacuum OR "analyze"`;
}

export async function tidy({ name, vacuum, analyze }: TableNeed): Promise<void> {
  await db().$executeRawUnsafe(`${vacuum ? "VACUUM" : ""} ${analyze ? "ANALYZE" : ""} ${pg.escapeIdentifier(name)}`);
}
