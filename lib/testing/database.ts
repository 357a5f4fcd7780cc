import { afterAll, beforeAll } from "vitest";
import { type Database, openDatabase } from "@/lib/db/open";
import { createScratch, type Scratch } from "./scratch";

/**
 * Gives the tests of this file a fresh, migrated database, which `db()` returns: an embedded one, or a new one on the
 * server at TEST_DATABASE_URL. The result is for tests that need a connection of their own.
 */
export function useDatabase(): { url(): string } {
  let scratch: Scratch | undefined;
  let database: Database | undefined;
  beforeAll(async () => {
    scratch = await createScratch();
    database = await openDatabase(scratch, (error) => {
      throw error;
    });
  });
  afterAll(async () => {
    await database?.close();
    await scratch?.remove();
  });
  return { url: () => (database as Database).url };
}
