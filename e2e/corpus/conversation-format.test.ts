import { beforeAll, expect, test } from "vitest";
import { useServer } from "../support/client";
import { corpusFile } from "./corpus";

const api = useServer();
const file = corpusFile("background/refund-request.json");
const given = JSON.parse(file.toString());

beforeAll(() => api.upload("refund", file));

test("message 3 has its three steps", async () => {
  const [{ messages }] = await api.conversations("refund");
  expect(messages[3].steps.map((step) => step.tool_call?.name)).toEqual(["lookup_order", "process_refund", undefined]);
  expect(messages[3]).toMatchObject(given.conversations[0].messages[3]);
});

test("the export has every field of the file, and imports again unchanged", async () => {
  const exported = await (await api.download("refund")).text();
  expect(JSON.parse(exported)).toMatchObject(given);
  expect(await api.upload("refund", exported)).toMatchObject({ imported: 0, duplicates: 1 });

  await api.upload("copy", exported);
  const [original] = JSON.parse(exported).conversations;
  // A conversation's id is unique across projects.
  expect(await (await api.download("copy")).json()).toEqual({
    conversations: [{ ...original, id: expect.any(String) }],
  });
});
