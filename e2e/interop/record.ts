import { writeFileSync } from "node:fs";
import { stringifyJson } from "@/lib/json/exact";
import ensureEnvironment, { VENV } from "./environment";
import { MLFLOW, PYDANTIC_AI } from "./libraries";
import { startRecorder } from "./recorder";
import { exportingTo, play } from "./run";
import { SUPPORT } from "./script";

// Records the fixtures of the dialects that exist only in Python, so that their unit tests need no Python.
ensureEnvironment();
for (const [name, { program }] of Object.entries({ mlflow: MLFLOW, "pydantic-ai": PYDANTIC_AI })) {
  const recorder = await startRecorder();
  const { code, stderr } = await play(program, SUPPORT.slice(0, 2), exportingTo(recorder.url, "scripted"), [
    "streamed",
  ]);
  const text = stringifyJson(recorder.finish());
  if (code !== 0) throw new Error(`${program} failed:\n${stderr}`);
  // Stack traces name this machine's folders.
  const portable = text.replaceAll(VENV, "venv").replaceAll(process.cwd(), ".");
  writeFileSync(`lib/dialects/fixtures/${name}.traces.json`, `${JSON.stringify(JSON.parse(portable), null, 1)}\n`);
}
