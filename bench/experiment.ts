import { setTimeout as sleep } from "node:timers/promises";
import { startModel } from "@/e2e/support/scripted-model";
import type { Experiment } from "@/lib/experiments/schema";
import type { Scratch } from "@/lib/testing/scratch";
import { printFigures } from "./report";
import { withServer } from "./server";

const RUNS = 1000;
const MODEL_MS = 200;
const CONCURRENCY = 20;
const IDEAL_SECONDS = (RUNS * MODEL_MS) / CONCURRENCY / 1000;

/** From the request that starts an experiment until its every run is stored and scored by one code check. */
export async function measureExperiment(scratch: Scratch): Promise<void> {
  const model = await startModel(() => sleep(MODEL_MS, { calls: [{ name: "look_up", arguments: { id: 7 } }] }));
  await withServer(scratch, async ({ url }) => {
    async function api<Data>(method: string, path: string, body?: unknown): Promise<Data> {
      const response = await fetch(`${url}/api/v1/projects/bench${path}`, { method, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(await response.text());
      return ((await response.json()) as { data: Data }).data;
    }
    const tools = [{ name: "look_up", parameters: { type: "object", properties: { id: { type: "integer" } } } }];
    await api("PUT", "/connections/local", { provider: "compatible", base_url: model.url, concurrency: CONCURRENCY });
    await api("PUT", "/prompts/router", { messages: [{ role: "user", content: "{{question}}" }], tools });
    await api("PUT", "/evaluators/valid", { type: "arguments_valid" });
    const questions = Array.from({ length: RUNS }, (_, n) => ({ question: `Where is order ${n}?` }));
    const dataset = await api<{ id: string }>("POST", "/datasets?name=questions", questions);

    const started = performance.now();
    const variants = [{ type: "prompt", prompt: "router", model: "local/small" }];
    let experiment = await api<Experiment>("POST", "/experiments", {
      dataset_id: dataset.id,
      variants,
      evaluators: ["valid"],
    });
    while (experiment.status === "running") {
      await sleep(model.requests.length < RUNS * 0.85 ? 1000 : 100);
      experiment = await api<Experiment>("GET", `/experiments/${experiment.id}`);
    }
    const seconds = (performance.now() - started) / 1000;
    if (experiment.variants[0]?.scores.valid?.scored !== RUNS)
      throw new Error(`Not every run was scored: ${JSON.stringify(experiment)}`);
    printFigures(`${RUNS} runs against a ${MODEL_MS} ms model, ${CONCURRENCY} at once`, [
      { name: "Until all are stored and scored", value: seconds, unit: "s" },
      { name: `Against the ideal ${IDEAL_SECONDS} s`, value: seconds / IDEAL_SECONDS, unit: "times", atMost: 1.25 },
    ]);
  }).finally(model.close);
}
