import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import pg from "pg";
import { startEmbedded } from "@/lib/db/embedded/start";
import { type Migration, migrate } from "@/lib/db/migrate";

type Bindings = WebAssembly.ModuleImports & {
  SchemaEngine: typeof SchemaEngine;
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
};

/** Prisma's schema engine as WebAssembly, since the native one is a download that may fail. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const name = "@prisma/schema-engine-wasm";
  const bindings: Bindings = await import(`${name}/schema_engine_bg`);
  const file = path.join(path.dirname(createRequire(import.meta.url).resolve(name)), "schema_engine_bg.wasm");
  const { instance } = await WebAssembly.instantiate(readFileSync(file), { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as (() => void) | undefined)?.();
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  return bindings.SchemaEngine;
}

/** Makes Postgres's catalog readable to the engine and its adapter. */
function adaptCatalog(pool: pg.Pool): pg.Pool {
  // The adapter rejects the types "char" and name[], which read the same as text and text[].
  const readAs: Record<number, number> = { 18: 25, 1003: 1009 };
  const query = pool.query.bind(pool);
  return Object.assign(pool, {
    async query(config: pg.QueryConfig): Promise<pg.QueryResult> {
      const result = await query(config);
      for (const field of result.fields) field.dataTypeID = readAs[field.dataTypeID] ?? field.dataTypeID;
      // CHECK and NOT NULL constraints make the engine panic, and its diff ignores them.
      if (result.fields.some((field) => field.name === "constraint_definition")) result.rows = [];
      return result;
    },
  });
}

async function diff(pool: pg.Pool): Promise<string | null> {
  const content = readFileSync("prisma/schema.prisma", "utf8");
  const files = [{ path: "schema.prisma", content }];
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(adaptCatalog(pool)));
  const engine = await (await loadEngine()).new({ datamodels: [["schema.prisma", content]] }, () => {}, adapter);
  const { exitCode, stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? null : stdout;
}

/** The SQL that takes a database from these migrations to prisma/schema.prisma, or null when they agree. */
export async function missingSql(migrations: Migration[]): Promise<string | null> {
  const scratch = mkdtempSync(path.join(tmpdir(), "toolmark-diff-"));
  const embedded = await startEmbedded(scratch, console.error);
  const pool = new pg.Pool({ connectionString: embedded.url, max: 1 });
  try {
    const client = await pool.connect();
    await migrate(client, migrations).finally(() => client.release());
    return await diff(pool);
  } finally {
    await pool.end();
    await embedded.stop();
    rmSync(scratch, { recursive: true });
  }
}
