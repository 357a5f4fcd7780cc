import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const RELATIVE = /from "\.\/([\w-]+)"/g;

/** Writes the declarations that the SDK's entry point reaches, with the extensions that Node.js's resolution needs. */
export function writeSdkTypes(to: string): void {
  const draft = mkdtempSync(path.join(tmpdir(), "toolmark-types-"));
  try {
    const emit = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", ".", "--outDir", draft];
    const tsc = ["node_modules/typescript/bin/tsc", "--ignoreConfig", ...emit, "lib/sdk/index.ts"];
    execFileSync(process.execPath, tsc, { stdio: "inherit" });
    mkdirSync(to, { recursive: true });
    const names = new Set(["index"]);
    for (const name of names) {
      const text = readFileSync(path.join(draft, "lib/sdk", `${name}.d.ts`), "utf8");
      for (const [, imported] of text.matchAll(RELATIVE)) names.add(imported as string);
      writeFileSync(path.join(to, `${name}.d.ts`), text.replace(RELATIVE, 'from "./$1.js"'));
    }
  } finally {
    rmSync(draft, { recursive: true });
  }
}
