import { statSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { causeOf } from "@/lib/config/log";
import * as sdk from "@/lib/sdk";
import type { Command } from "./command";
import { progressBar, reportOf } from "./eval-report";
import { printable, showProgress } from "./terminal";

/** jiti reads TypeScript, which Node.js 20 does not. The file gets this SDK, so it needs no package of its own. */
async function load(name: string): Promise<sdk.ExperimentDefinition> {
  const file = path.resolve(name);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`${name}: there is no such file`);
  const { createJiti } = await import("jiti");
  const jiti = createJiti(file, { fsCache: false, tsconfigPaths: true, virtualModules: { toolmark: sdk } });
  const loaded = await jiti.import<{ default?: sdk.ExperimentDefinition }>(file).catch((error: unknown) => {
    throw new Error(`${name}: ${causeOf(error)}`);
  });
  if (!loaded.default?.dataset)
    throw new Error(`${name}: expected export default defineExperiment({dataset, task, evaluators})`);
  return loaded.default;
}

export const evalCommand: Command = {
  name: "eval",
  summary: "Run the experiment that a TypeScript or JavaScript file exports, and say whether it passed",
  operands: "FILE",
  options: `Options:
  --baseline EXPERIMENT  Fail if significantly worse than this one: an id, or the newest of a name
  --name NAME            The new experiment's name
  --project NAME         The project (TOOLMARK_PROJECT, default: default)
  --url URL              The server (TOOLMARK_URL, default http://127.0.0.1:3000)

The exit code is 1 after a missed threshold, a failed run or evaluation, a regression, or any other error.
The file is described in docs/sdk.md.`,
  async run(args) {
    const text = { type: "string" } as const;
    const options = { baseline: text, name: text, project: text, url: text };
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const [file] = positionals;
    if (!file || positionals.length > 1) throw new Error("name one file to run; see toolmark eval --help");
    // The file's own client and exporter have to reach the same place.
    if (values.url) process.env.TOOLMARK_URL = values.url;
    if (values.project) process.env.TOOLMARK_PROJECT = values.project;
    const definition = { ...(await load(file)), ...values };
    const stop = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM"])
      process.once(signal, () => stop.abort(new Error("stopped. The runs that had finished are kept")));
    const result = await sdk
      .runExperiment({
        ...definition,
        signal: AbortSignal.any([stop.signal, definition.signal ?? stop.signal]),
        onProgress(runs) {
          showProgress(progressBar(runs));
          definition.onProgress?.(runs);
        },
      })
      .finally(() => showProgress(""));
    const { id, variants } = result.experiment;
    const erred = variants.some(
      ({ runs, scores }) => runs.failed || Object.values(scores).some(({ errors }) => errors),
    );
    const runs = erred ? await sdk.createClient(definition).experiments.runs(id) : [];
    const report = `${reportOf(result, runs).map(printable).join("\n")}\n`;
    // A task that timed out, or a connection that the file opened, would keep the process alive.
    process.stdout.write(report, () => process.exit(result.failures.length > 0 ? 1 : 0));
  },
};
