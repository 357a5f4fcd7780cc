import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readMigrations } from "@/lib/db/migrate";
import { missingSql } from "./diff";
import { tune } from "./tune";

const FOLDER = "prisma/migrations";

const { values, positionals } = parseArgs({ options: { reset: { type: "boolean" } }, allowPositionals: true });
const name = values.reset ? "init" : positionals.join("_");
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error("Usage: npm run migration -- NAME_IN_SNAKE_CASE\n       npm run migration -- --reset");
  process.exit(2);
}

const existing = readMigrations();
const kept = values.reset ? [] : existing;
const sql = await missingSql(kept);
if (sql === null) {
  console.log("The migrations already match the schema.");
} else {
  if (values.reset) for (const migration of existing) rmSync(`${FOLDER}/${migration.name}`, { recursive: true });
  const folder = `${FOLDER}/${String(kept.length + 1).padStart(4, "0")}_${name}`;
  mkdirSync(folder);
  writeFileSync(`${folder}/migration.sql`, tune(sql));
  console.log(`Wrote ${folder}/migration.sql`);
}
