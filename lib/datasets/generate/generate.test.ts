import { expect, onTestFinished, test, vi } from "vitest";
import { startModel } from "@/e2e/support/scripted-model";
import { db, transaction } from "@/lib/db/client";
import { cancelJob } from "@/lib/jobs/queue";
import { startWorker } from "@/lib/jobs/worker";
import { saveConnection } from "@/lib/models/connections";
import { connectionInputSchema } from "@/lib/models/schema";
import { ensureProject } from "@/lib/projects/store";
import { useDatabase } from "@/lib/testing/database";
import { createDataset, examplesOf } from "../store";
import { generateJob } from "./job";
import { generationInputSchema } from "./schema";
import { approveGeneration, getGeneration, listGenerations, startGeneration } from "./store";

useDatabase();

/** The last of the replies is given again and again. */
async function generating(name, replies, count) {
  const model = await startModel(() => (replies.length > 1 ? replies.shift() : replies[0]));
  const worker = await startWorker([generateJob]);
  onTestFinished(() => worker.stop().then(model.close));
  const project = await ensureProject(db(), name);
  await saveConnection(project, "local", connectionInputSchema.parse({ provider: "compatible", base_url: model.url }));
  const { dataset } = await transaction((tx) =>
    createDataset(tx, project, name, [{ input: { question: "Is it in stock?" } }]),
  );
  const tools = [{ name: "track_package", description: "Finds a parcel" }];
  const input = generationInputSchema.parse({ model: "local/small", instructions: "Be vague", tools, count });
  const { id } = await startGeneration(project, dataset, input);
  const until = (state) =>
    vi.waitFor(async () => {
      const generation = await getGeneration(dataset, id);
      expect(generation).toMatchObject(state);
      return generation;
    }, 20_000);
  return { model, worker, project, dataset, id, until };
}

test("it asks until it has enough new questions, which join the dataset only when approved", async () => {
  const replies = [
    { text: "1. Where is it?\n2. WHERE is it\n3. is it in stock" },
    { text: '["When?", "Why?", "How?"]' },
  ];
  const { model, project, dataset, id, until } = await generating("enough", replies, 3);
  await until({ status: "done", questions: ["Where is it?", "When?", "Why?"], duplicates: 2, shortfall: null });
  expect(model.requests[1].messages[1].content).toMatch(
    /track_package: Finds a parcel.*Be vague.*- Where is it\?.*Write 2 /s,
  );
  expect(await examplesOf(project, dataset.id)).toHaveLength(1);

  const approval = { questions: ["Where is it?", "When, roughly?"], splits: ["new"] };
  await approveGeneration(project, dataset, id, approval);
  expect(await examplesOf(project, dataset.id, { split: "new" })).toMatchObject([
    { input: { question: "Where is it?" }, metadata: { generated_by: "local/small" } },
    { input: { question: "When, roughly?" }, metadata: { generated_by: "local/small", reworded: true } },
  ]);
  expect(await listGenerations(dataset)).toEqual([]);
  await expect(approveGeneration(project, dataset, id, approval)).rejects.toMatchObject({ status: 404 });
});

test.each([
  ["repeats", { text: "When?" }, "only repeats itself"],
  ["talks rubbish", { text: "{}" }, 'held no questions. The last was "{}"'],
  ["refuses", { status: 401 }, "(401)"],
])("with a model that %s, it ends with the reason and the questions so far", async (name, reply, reason) => {
  const { until } = await generating(name, [{ text: "When?" }, reply], 5);
  expect(await until({ status: "done" })).toMatchObject({
    questions: ["When?"],
    shortfall: expect.stringContaining(reason),
  });
});

test("it goes on after a restart, and cancelling keeps the questions so far", async () => {
  const replies = [{ text: "When?" }, { hang: true }, { text: "Why?" }, { hang: true }];
  const { model, worker, until } = await generating("stopped", replies, 5);
  await vi.waitFor(() => expect(model.requests).toHaveLength(2), 20_000);
  await worker.stop();
  onTestFinished((await startWorker([generateJob])).stop);
  await cancelJob((await until({ status: "running", questions: ["When?", "Why?"] })).job_id);
  await until({ status: "cancelled", questions: ["When?", "Why?"] });
});
