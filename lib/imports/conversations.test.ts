import fc from "fast-check";
import { expect, test } from "vitest";
import { isApiError } from "@/lib/api/errors";
import { saveConversations } from "@/lib/conversations/store";
import { db } from "@/lib/db/client";
import { parseJson, stringifyJson } from "@/lib/json/exact";
import { findProject } from "@/lib/projects/store";
import { useDatabase } from "@/lib/testing/database";
import { exportFrom, importInto, jsonLines } from "@/lib/testing/files";
import { conversationsIn } from "@/lib/testing/ingest";
import { say } from "@/lib/testing/spans";
import { readDraft } from "./formats/conversation";
import { publish, stagingOf, takeLease, underLease } from "./lease";

useDatabase();

const chat = (n) => ({
  n,
  messages: [say.user(`Order ${n}`), say.calls(["c", "find", "{}"]), say.result("c", `parcel ${n}`), say.reply("Sent")],
});
const chats = (count) => Array.from({ length: count }, (_, n) => chat(n));
const staged = () => db().conversation.count({ where: { projectId: { lt: 0 } } });

test("what is imported is searchable at once, and is listed in the file's order", async () => {
  expect(await importInto("first", jsonLines(chats(3)))).toMatchObject({
    imported: 3,
    duplicates: 0,
    format: "Chat log",
  });
  expect((await conversationsIn("first", { tool: "find" })).map(({ meta }) => meta.n)).toEqual([2, 1, 0]);
  expect(await conversationsIn("first", { q: "PARCEL 1" })).toMatchObject([{ source: "import", meta: { n: 1 } }]);
});

test("a duplicate is what an earlier import brought, in any layout, and never a repeat within the file", async () => {
  expect(await importInto("twice", [chat(1), chat(1)])).toMatchObject({ imported: 2, duplicates: 0 });
  const before = await conversationsIn("twice");
  const { n, messages } = chat(1);
  expect(await importInto("twice", { conversations: [{ messages, n }, chat(1)] })).toMatchObject({
    imported: 0,
    duplicates: 2,
  });
  expect(await conversationsIn("twice")).toEqual(before);
  expect(await importInto("twice", jsonLines([chat(1), chat(2), chat(1), chat(1)]))).toMatchObject({
    imported: 2,
    duplicates: 2,
  });
  expect(await importInto("elsewhere", [chat(1)])).toMatchObject({ imported: 1 });
});

test("imports of one file at the same time bring it once", async () => {
  const replies = await Promise.all([1, 2, 3].map(() => importInto("race", chats(600))));
  expect(replies.map(({ imported }) => imported).sort()).toEqual([0, 0, 600]);
  expect(await db().conversation.count({ where: { projectId: (await findProject("race")).id } })).toBe(600);
});

test.each([
  [[say.user("Hi"), say.reply("Hello")], 1],
  [jsonLines([say.user("Hi"), say.reply("Hello")]), 1],
  [jsonLines([chat(1).messages, chat(2).messages]), 2],
  [[chat(1).messages, chat(2).messages], 2],
  [{ object: "list", data: chats(3) }, 3],
  [jsonLines([{ conversations: chats(2) }, { conversations: chats(1) }]), 3],
  [
    jsonLines([
      {
        conversations: [
          { from: "human", value: "Hi" },
          { from: "gpt", value: "Hello" },
        ],
      },
    ]),
    1,
  ],
  [{ data: [1, 2], batches: [3], ...chat(1) }, 1],
  [`// Exported today\n\`\`\`jsonl\n${jsonLines(chats(2))}\`\`\``, 2],
  [{ conversations: [] }, 0],
])("the conversations of a file are found in any layout (%#)", async (content, imported) => {
  expect(await importInto("layouts", content, { preview: true })).toMatchObject({ imported });
});

test("a preview and a bad file make nothing, not even the project", async () => {
  const preview = await importInto("never", chats(7), { preview: true });
  expect(preview).toMatchObject({ imported: 7, conversations: 7 });
  expect(preview.sample.map(({ opening }) => opening)).toEqual([0, 1, 2, 3, 4].map((n) => `Order ${n}`));
  await expect(importInto("never", `\n${jsonLines([...chats(600), { messages: [{}] }])}`)).rejects.toMatchObject({
    message: expect.stringMatching(/^Record 601 \(line 602\): messages\[0\]\.role/),
    details: { record: 601, line: 602 },
  });
  expect(await findProject("never")).toBeUndefined();
});

test("an import that is cancelled while it writes leaves nothing", async () => {
  const cancel = new AbortController();
  const progress = ({ phase }) => phase === "writing" && cancel.abort();
  await expect(importInto("cancelled", chats(1100), { signal: cancel.signal, progress })).rejects.toThrow();
  expect([await findProject("cancelled"), await staged(), await db().importLease.count()]).toEqual([undefined, 0, 0]);
});

test("the next import clears away one that died, which then cannot finish", async () => {
  const lease = await takeLease("died");
  const content = { ...readDraft({ messages: [] }, new Set()), started_at: new Date().toISOString() };
  await underLease(lease, (tx) => saveConversations(tx, stagingOf(lease), [{ id: "a", content, readerVersion: null }]));
  expect([await takeLease("died"), await staged()]).toEqual([undefined, 1]);
  await db().importLease.updateMany({ data: { leasedUntil: new Date(0) } });
  expect(await importInto("died", chats(2))).toMatchObject({ imported: 2 });
  await expect(publish(lease)).rejects.toMatchObject({ status: 503 });
  expect([await staged(), (await conversationsIn("died")).length]).toEqual([0, 2]);
});

test("digits, NULs and half emoji come back as they were written", async () => {
  const odd = "a\0b\ud83d";
  const result = '{"id":9007199254740993,"price":64.50}';
  const messages = [say.user(odd), say.calls([odd, odd, result]), say.result(odd, result)];
  await importInto("odd", [
    { name: odd, user_id: odd, session_id: odd, model: odd, [odd]: parseJson("1.0"), messages },
  ]);
  const [found] = await conversationsIn("odd", { q: "9007199254740993", session_id: odd });
  expect(found).toMatchObject({ name: odd, user_id: odd, messages: [{ content: odd }, {}] });
  expect(stringifyJson([found.meta[odd], found.messages[1].steps[0].tool_result])).toBe(`[1.0,${result}]`);
});

const KEYS = `id role content steps meta tool_call tool_calls tool_result tool_error name arguments function usage cost
  input_tokens reward kind type text model agents tools system started_at duration_ms user_id sequence_number step_order
  output_structured attachments span superseded response choices message from value __proto__ constructor`.split(/\s+/);
const leaf = fc.constantFrom(
  null,
  true,
  0,
  -1,
  2.5,
  1e300,
  "",
  "user",
  "assistant",
  "tool",
  "tool_use",
  "[]",
  "\0\ud83d",
  "Error: x",
);
const { object } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, leaf, tie("object"), fc.array(tie("object"), { maxLength: 2 })),
  object: fc.dictionary(fc.constantFrom(...KEYS), tie("value"), { maxKeys: 3 }),
}));
const message = fc
  .tuple(fc.constantFrom("system", "user", "assistant", "tool"), fc.array(object, { maxLength: 2 }), object)
  .map(([role, steps, fields]) => ({ role, steps, ...fields }));

test("any record is refused with its place, or is stored and then survives export and import", async () => {
  let run = 0;
  let stored = 0;
  const exported = async (project) =>
    parseJson(await exportFrom(project)).conversations.map(({ id: _, ...rest }) => rest);
  await fc.assert(
    fc.asyncProperty(object, fc.array(message, { maxLength: 4 }), async (fields, messages) => {
      const project = `any-${run++}`;
      const reply = await importInto(project, [{ ...fields, messages }]).catch((error) => error);
      if (isApiError(reply)) return void expect(reply.message).toMatch(/^Record 1 /);
      expect(reply).toMatchObject({ imported: 1 });
      await importInto(`${project}-copy`, await exportFrom(project));
      expect(await exported(`${project}-copy`)).toEqual(await exported(project));
      await exportFrom(project, "openai");
      stored++;
    }),
    { seed: 13, numRuns: 200 },
  );
  expect(stored).toBeGreaterThan(50);
});
