/** These columns hold compressed bytes. A blob is small and stays in its row; a pack is never compressed again. */
const STORAGE = [
  { table: "blobs", column: "data", storage: "MAIN" },
  { table: "packs", column: "data", storage: "EXTERNAL" },
];

/** Adds to generated SQL what Prisma's schema language cannot say. */
export function tune(sql: string): string {
  const storage = STORAGE.filter(({ table }) => sql.includes(`CREATE TABLE "${table}"`)).map(
    ({ table, column, storage }) => `ALTER TABLE "${table}" ALTER COLUMN "${column}" SET STORAGE ${storage};`,
  );
  // VARCHAR columns hold ids and hashes. Byte order is quicker than a locale's, and the same on every server.
  const collated = sql.trim().replace(/\bVARCHAR(\(\d+\))?(\[\])?/g, '$& COLLATE "C"');
  return `${[collated, ...storage].join("\n\n")}\n`;
}
