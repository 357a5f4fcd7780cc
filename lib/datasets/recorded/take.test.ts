import { expect, test } from "vitest";
import { recentTools } from "@/lib/conversations/queries/tools";
import { useDatabase } from "@/lib/testing/database";
import { importInto } from "@/lib/testing/files";
import { conversationsIn, projectNamed } from "@/lib/testing/ingest";
import { as, give, queueIn } from "@/lib/testing/review";
import { examplesOf } from "../store";
import { takingSchema } from "./schema";
import { previewTaking, takeConversations } from "./take";

useDatabase();

const find = { name: "find_order", arguments: { id: "00742" } };
const refund = { name: "refund", arguments: { amount: 90 } };
const steps = [
  { tool_call: find, tool_result: { total: 60 } },
  { tool_call: refund, tool_error: "Error: too much" },
];
const MESSAGES = [
  { role: "system", content: "Be brief" },
  { role: "user", content: "Hello" },
  { role: "assistant", content: "Hi" },
  { role: "user", content: "Refund 00742" },
  { role: "assistant", content: "It failed", steps },
];
const HISTORY = MESSAGES.slice(1, 4);

async function recorded(name) {
  const agents = [{ name: "Shop", tools: { refund: { name: "refund", description: "Pays back" } } }];
  await importInto(name, { conversations: [{ agents, messages: MESSAGES }] });
  const project = await projectNamed(name);
  const [{ id, messages }] = await conversationsIn(name);
  async function take(taking = {}, into = "set", who = project) {
    const taken = await takeConversations(who, into, takingSchema.parse({ query: "", ...taking }));
    return { ...taken, examples: await examplesOf(project, taken.dataset.id) };
  }
  const correct = (place, correction) =>
    give(as("Ana", project), {
      conversation_id: id,
      message_id: messages[4].id,
      name: "correction",
      correction,
      ...place,
    });
  return { project, id, messages, take, correct };
}

test("an opening turn is a question and a later one a history, each with what the agent did and a link back", async () => {
  const { project, id, messages, take } = await recorded("turns");
  const [first, second] = (await take({ turns: "all" })).examples;
  expect([first.input, first.expected]).toEqual([{ question: "Hello" }, { output: "Hi", tool_calls: [] }]);
  expect(second.input).toEqual({
    messages: HISTORY,
    tool_results: { find_order: { total: 60 }, refund: "Error: too much" },
  });
  expect(second.expected).toEqual({ output: "It failed", tool_calls: [find, refund] });
  expect(second.metadata).toEqual({ conversation_id: id, message_id: messages[4].id });
  expect(await take({ at: messages[3].id })).toMatchObject({ added: 0, duplicates: 1, dataset: { version: 1 } });
  expect((await take({ recorded: false }, "bare")).examples.map(({ expected }) => expected)).toEqual([{}]);
  await expect(take({ at: messages[0].id })).rejects.toMatchObject({ status: 400 });
  await expect(take({ turns: "corrected" })).rejects.toThrow("No conversation has a correction");
  expect(await recentTools(project)).toMatchObject([{ name: "refund", description: "Pays back" }]);
});

test("a step is asked again with the calls before it, and its correction is expected", async () => {
  const { messages, take, correct } = await recorded("step");
  const at = messages[4].steps[1].id;
  const right = { name: "refund", arguments: { amount: 60 } };
  await correct({ step_id: at }, { tool_call: right });
  const [example] = (await take({ at })).examples;
  expect(example.input.messages).toEqual([
    ...HISTORY,
    { role: "assistant", content: "", tool_calls: [{ id: "call_1", ...find }] },
    { role: "tool", tool_call_id: "call_1", content: '{"total":60}' },
  ]);
  expect([example.expected, example.metadata.corrected_by]).toEqual([{ tool_calls: [right] }, "Ana"]);
  // The corrected turn is taken in place of the first, without the reply that followed from the mistake.
  expect((await take({}, "whole")).examples.map(({ expected }) => expected)).toEqual([{ tool_calls: [find, right] }]);
});

test("a later correction changes the example that is there, and a blind queue hides it", async () => {
  const { project, take, correct } = await recorded("later");
  const [before] = (await take({ turns: "last", splits: ["test"] })).examples;
  await correct({}, { content: "I can refund 60" });
  const after = await take();
  expect(after).toMatchObject({ added: 0, updated: 1, corrected: 1 });
  expect(after.examples).toMatchObject([{ id: before.id, splits: ["test"], expected: { output: "I can refund 60" } }]);
  await queueIn(project);
  expect(await previewTaking(as("Ben", project), takingSchema.parse({ query: "" }))).toMatchObject({ corrected: 0 });
});
