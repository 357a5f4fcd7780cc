import { existsSync } from "node:fs";
import path from "node:path";

export default function requireCorpus(): void {
  const folder = process.env.TOOLMARK_CORPUS;
  if (!folder) throw new Error("Set TOOLMARK_CORPUS to the folder that holds the corpus (see docs/development.md).");
  if (!existsSync(path.join(folder, "captures"))) throw new Error(`TOOLMARK_CORPUS=${folder} has no captures folder.`);
}
