import { beforeAll, describe, expect, test } from "vitest";
import { useServer } from "../support/client";
import { callsIn, corpusFile } from "./corpus";

const api = useServer();

/** Key order, spacing and the spelling of numbers aside. */
function plain(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Each call with the message that answers it. Ids are reused, so the answer is the first one after the call. */
function callsLogged(messages) {
  return messages.flatMap((message, at) =>
    (message.tool_calls ?? []).map(({ id, function: call }) => ({
      name: call.name,
      arguments: plain(call.arguments),
      outcome: plain(messages.slice(at).find((later) => later.tool_call_id === id)?.content),
    })),
  );
}

function callsStored(conversation) {
  return callsIn(conversation).map(({ tool_call, tool_result, tool_error }) => ({
    name: tool_call.name,
    arguments: tool_call.arguments,
    outcome: tool_error ?? tool_result,
  }));
}

const exported = async (project) => (await (await api.download(project)).json()).conversations;
const saidBy = (role, messages) => messages.filter((one) => one.role === role).map((one) => one.content);

describe("tau-bench's airline runs", () => {
  const file = corpusFile("public/tau-bench/gpt-4o-airline.json");
  const runs = JSON.parse(file.toString());
  const total = async (query) => (await api.get("tau", `/conversations?${query}`)).total;

  beforeAll(() => api.upload("tau", file));

  test("are 200 conversations with 1,164 calls, each with its own result", async () => {
    const conversations = await exported("tau");
    expect(conversations).toHaveLength(200);
    const calls = conversations.map(callsStored);
    expect(calls.flat().filter((call) => call.outcome !== undefined)).toHaveLength(1164);
    expect(calls).toEqual(runs.map(({ traj }) => callsLogged(traj)));
    expect(conversations.map(({ messages }) => saidBy("user", messages))).toEqual(
      runs.map(({ traj }) => saidBy("user", traj)),
    );
    expect(conversations.map(({ meta }) => meta)).toEqual(runs.map(({ traj: _, ...rest }) => rest));
  });

  test.each([
    ["tool=cancel_reservation&without_earlier=get_reservation_details", 2],
    ["tool=cancel_reservation&without_earlier=get_user_details", 15],
    ["meta=task_id=7", 4],
    ["meta=reward=1", 84],
  ])("%s finds %i", async (query, count) => {
    expect(await total(query)).toBe(count);
  });

  test("add nothing when imported again, or exported and imported", async () => {
    for (const again of [file, await (await api.download("tau")).text()]) {
      expect(await api.upload("tau", again)).toMatchObject({ imported: 0, duplicates: 200 });
    }
    expect(await total("")).toBe(200);
  });
});

test.each([
  ["sft_test.jsonl", 103, 584, 481],
  ["stock_toolcall_validation.jsonl", 10, 5, 0],
])("the fine-tuning file %s has %i examples, %i calls and %i results", async (name, examples, calls, results) => {
  const file = corpusFile(`public/foundry-fine-tuning/${name}`);
  const records = file.toString().trim().split("\n").map(plain);
  expect(await api.upload(name, file)).toMatchObject({ imported: examples, notes: [] });

  const conversations = await exported(name);
  const stored = conversations.map(callsStored);
  expect(stored).toEqual(records.map(({ messages }) => callsLogged(messages)));
  expect(stored.flat()).toHaveLength(calls);
  expect(stored.flat().filter((call) => call.outcome !== undefined)).toHaveLength(results);
  expect(conversations.map(({ agents }) => Object.keys(agents[0].tools))).toEqual(
    records.map(({ tools }) => tools.map((tool) => tool.function.name)),
  );
});
