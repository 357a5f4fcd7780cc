import { spawnSync } from "node:child_process";
import ensureEnvironment, { PYTHON } from "./environment";

ensureEnvironment();
const commands = process.argv.includes("--write")
  ? [["check", "--fix"], ["format"]]
  : [["check"], ["format", "--check"]];
for (const command of commands) {
  const { status } = spawnSync(PYTHON, ["-m", "ruff", ...command, "--no-cache"], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
