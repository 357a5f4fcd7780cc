import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { importGraph } from "./graph";
import { violations } from "./rules";

async function check(files: Record<string, string>) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "toolmark-imports-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const base = { "tsconfig.json": '{"compilerOptions":{"paths":{"@/*":["./*"]}}}', "lib/db/client.ts": "export {}" };
  for (const [name, text] of Object.entries({ ...base, ...files })) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
  return violations(await importGraph(root));
}

it("allows the stated direction, and types from anywhere", async () => {
  expect(
    await check({
      "app/page.tsx": 'import "@/components/list"; import "@/lib/db/client";',
      "components/list.tsx": 'import type { Db } from "@/lib/db/client"; export type Props = { db: Db };',
    }),
  ).toEqual([]);
});

it("follows imports through other files", async () => {
  expect(
    await check({ "components/list.tsx": 'import "@/lib/query";', "lib/query.ts": 'import "./db/client";' }),
  ).toEqual(["components do not reach the database: components/list.tsx -> lib/query.ts -> lib/db/client.ts"]);
});

it.each([
  ["imports run app", { "lib/a.ts": 'import "@/components/b";', "components/b.ts": "" }],
  ["imports form no cycle", { "lib/a.ts": 'import "./b";', "lib/b.ts": 'await import("./a");' }],
  ["pure code does not reach React", { "lib/dialects/a.ts": 'import "react";' }],
  ["pure code does not reach the database", { "lib/conversations/assemble/a.ts": 'import "pg";' }],
])("says that %s", async (reason, files) => {
  expect((await check(files))[0]).toContain(reason);
});
