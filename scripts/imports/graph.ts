import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import type { ImportGraph } from "./rules";

const GENERATED = "lib/db/generated/";

/** esbuild drops type-only imports, so its graph is the one that exists at run time. */
export async function importGraph(root: string): Promise<ImportGraph> {
  const entryPoints = ["app", "components", "lib"]
    .map((top) => path.join(root, top))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name)),
    )
    .filter((file) => /(?<!\.test|\.d)\.tsx?$/.test(file));
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints,
    bundle: true,
    // Without this, each entry point would be linked to a whole copy of what it imports.
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    loader: { ".css": "empty", ".svg": "empty", ".png": "empty" },
    metafile: true,
    write: false,
    outdir: "unused",
    logLevel: "error",
  });
  return Object.fromEntries(
    Object.entries(metafile.inputs)
      .filter(([file]) => !file.startsWith(GENERATED))
      .map(([file, { imports }]) => [file, imports.map((imported) => imported.path)]),
  );
}
