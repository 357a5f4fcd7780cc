import { expect, test } from "vitest";
import { useServer } from "@/e2e/support/client";
import { corpusFile } from "./corpus";

const client = useServer();

async function send(path, body) {
  return (await (await client.post(body, {}, `${client.projectUrl("corpus")}/datasets${path}`)).json()).data;
}

const examplesIn = async ({ id }) => (await client.get("corpus", `/datasets/${id}/examples?limit=1000`)).data;

test("a fine-tuning file keeps every record, also through both exports", async () => {
  const file = corpusFile("public/foundry-fine-tuning/stock_toolcall_validation.jsonl");
  const dataset = await send("?name=stocks", file);
  const records = file
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const examples = await examplesIn(dataset);
  expect(examples.map(({ input }) => input)).toEqual(records);
  for (const format of ["csv", "jsonl"]) {
    const exported = await fetch(`${client.projectUrl("corpus")}/datasets/${dataset.id}/export?format=${format}`);
    expect(await examplesIn(await send("?name=stocks", await exported.text()))).toEqual(examples);
  }
});

test("tau-bench's conversations give their opening requests, and the calls that answered them", async () => {
  const file = corpusFile("public/tau-bench/gpt-4o-airline.json");
  await client.upload("corpus", file);
  const { dataset } = await send("/from-conversations", JSON.stringify({ name: "airline", query: "" }));
  const wanted = JSON.parse(file).map(({ traj }) => {
    const [first, second = traj.length] = traj.flatMap(({ role }, at) => (role === "user" ? at : []));
    const calls = traj.slice(first, second).flatMap(({ tool_calls }) => tool_calls ?? []);
    return [traj[first].content, ...calls.map((call) => call.function.name)];
  });
  const found = (await examplesIn(dataset)).map(({ input, expected }) => [
    input.question,
    ...expected.tool_calls.map(({ name }) => name),
  ]);
  expect(found.sort()).toEqual(wanted.sort());
});
