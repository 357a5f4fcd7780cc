import type { Example } from "@/lib/datasets/schema";
import { createDataset } from "@/lib/datasets/store";
import { db, transaction } from "@/lib/db/client";
import { pinned, slotsOf } from "@/lib/experiments/create";
import { type Ended, finishRuns } from "@/lib/experiments/finish";
import { evaluatorsNamed } from "@/lib/experiments/plan";
import { workOn } from "@/lib/experiments/runner/job";
import type { PromptTask } from "@/lib/experiments/schema";
import { type StoredVariant, writeExperiment } from "@/lib/experiments/store";
import { promptMessages } from "@/lib/experiments/tasks/messages";
import { runContent } from "@/lib/experiments/tasks/outcome";
import { outputOf, stepsOfReply } from "@/lib/experiments/tasks/prompt";
import { stringifyJson } from "@/lib/json/exact";
import type { Project } from "@/lib/projects/schema";
import { getPrompt } from "@/lib/prompts/store";
import { random, times } from "@/lib/stats/random";
import { DAY } from "./calendar";
import { SEED } from "./conversations";
import type { Played } from "./play";
import { ROUTERS, type Router, routingExamples, scriptedReply } from "./router";

const DATASET = "First questions (scripted)";
const EXAMPLES = 48;
const EXPERIMENTS = [
  { name: "The first prompt", routers: ROUTERS.slice(0, 1), daysAgo: 9 },
  { name: "Two prompts, two models", routers: ROUTERS, daysAgo: 0 },
];

async function taskOf(project: Project, { model, version }: Router): Promise<StoredVariant & { task: PromptTask }> {
  const { name, messages, tools, settings } = await getPrompt(project, "support-agent", version);
  const task: PromptTask = {
    type: "prompt",
    model: `scripted/${model}`,
    max_calls: 1,
    prompt: { name, version, messages, tools, settings },
  };
  return { name: `${name} v${version} with ${task.model}`, task };
}

/** A script gives the replies, and the real evaluators score them. Doing it again changes nothing. */
export async function loadDemoExperiments(project: Project, played: Played[], signal: AbortSignal): Promise<void> {
  if (await db().experiment.findFirst({ where: { projectId: project.id, name: EXPERIMENTS.at(-1)?.name } })) return;
  const { dataset, examples } = await transaction((tx) =>
    createDataset(tx, project, DATASET, routingExamples(played, EXAMPLES)),
  );
  const evaluators = await evaluatorsNamed(project, ["right_tool", "arguments_valid"]);
  const ease = times(examples.length, random(SEED, -2).next);
  for (const [stream, { name, routers, daysAgo }] of EXPERIMENTS.entries()) {
    if (await db().experiment.findFirst({ where: { projectId: project.id, name } })) continue;
    const r = random(SEED, -3 - stream);
    const variants = await Promise.all(routers.map((router) => taskOf(project, router)));
    const origin = {
      datasetId: dataset.id,
      datasetName: dataset.name,
      datasetVersion: dataset.version,
      createdAt: new Date(Date.now() - daysAgo * DAY),
    };
    const header = {
      name,
      ...origin,
      repetitions: 1,
      meta: stringifyJson({ scripted: true }),
      ...pinned(evaluators, []),
    };
    const id = await transaction(async (tx) => {
      const written = await writeExperiment(
        tx,
        project,
        header,
        variants,
        examples,
        slotsOf(examples.length, variants.length, 1),
      );
      const ended = written.runs.map(({ id: run, traceId, variant, example }): Ended => {
        const [router, own, { prompt }] = [
          routers[variant] as Router,
          examples[example] as Example,
          (variants[variant] as { task: PromptTask }).task,
        ];
        const asked = promptMessages(prompt, own);
        const reply = scriptedReply(
          router,
          own,
          ease[example] ?? 0,
          Math.round(stringifyJson([asked, prompt.tools]).length / 4),
          r,
        );
        const content = runContent(asked, stepsOfReply(reply, router.model), prompt.tools, reply.duration_ms);
        return {
          id: run,
          traceId,
          output: outputOf(reply),
          durationMs: reply.duration_ms,
          content: { ...content, meta: { scripted: true } },
        };
      });
      await finishRuns(tx, project, ended);
      return written.id;
    });
    await workOn(project, id, signal);
  }
}
