import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { runNode } from "./setup/run.mjs";

if (!process.env.TEST_DATABASE_URL) {
  console.error("Set TEST_DATABASE_URL to a Postgres server on which the tests may create and drop databases.");
  process.exit(1);
}

const databaseTests = ["app", "examples", "lib"]
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: "utf8" }).map((name) => path.join(top, name)))
  .filter((file) => file.endsWith(".test.ts") && /\b(useDatabase|createScratch)\(/.test(readFileSync(file, "utf8")));
// These are about the engine: its crashes, its locks and its start. The unit tests cover the queries.
const systemTests = ["durability", "experiments", "faults", "lifecycle"].map((name) => `e2e/system/${name}.test.ts`);
const asked = process.argv.slice(2);
const files = asked.length > 0 ? asked : [...databaseTests, ...systemTests];
await runNode(["node_modules/vitest/vitest.mjs", "run", "--project=unit", "--project=system", ...files], {
  interactive: true,
});
