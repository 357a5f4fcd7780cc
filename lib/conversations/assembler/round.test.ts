import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { findConversation } from "@/lib/conversations/queries/read";
import { db } from "@/lib/db/client";
import { countProject } from "@/lib/projects/store";
import { packIdle } from "@/lib/spans/packer/job";
import { transcript } from "@/lib/testing/assembly";
import { useDatabase } from "@/lib/testing/database";
import { conversationsIn, deliver, projectNamed, sendRequest, settle } from "@/lib/testing/ingest";
import { agentSpan, exportRequest, modelSpan, say, span, traceIdOf } from "@/lib/testing/spans";
import { queueOutdated } from "./reassemble";
import { SPANS_PER_PART } from "./sessions";
import { Assembler } from "./worker";

useDatabase();

/** One call a trace, each continuing the last. */
function chat(who, texts, { at = 0, ...rest } = {}) {
  const history = [];
  return texts.map((text, i) => {
    history.push(say.user(text));
    const reply = say.reply(`About "${text}"`);
    const call = modelSpan({ trace: `${who}${i}`, id: `${who}${i}`, at: at + i * 1000, history, reply, ...rest });
    history.push(reply);
    return call;
  });
}
const asked = (conversation) => conversation.messages.flatMap(({ role, content }) => (role === "user" ? content : []));
const idsOf = ({ messages }) => messages.flatMap(({ id, steps }) => [id, ...steps.map((step) => step.id)]);

describe("ids", () => {
  test("a session id that arrives last moves the conversation, keeps its messages' ids and leaves an alias", async () => {
    const [first, second] = chat("a", ["one", "two"], { parent: "root" });
    const root = (trace) => agentSpan({ trace, id: "root", session: "s" });
    await deliver("late", [first]);
    const [early] = await conversationsIn("late");
    expect(early.session_id).toBeNull();

    await deliver("late", [root("a0")]);
    await deliver("late", [second]);
    const [, loose] = await conversationsIn("late");
    await deliver("late", [root("a1")]);
    const [whole, ...others] = await conversationsIn("late");
    expect(others).toEqual([]);
    expect(whole).toMatchObject({ session_id: "s", trace_count: 2, input_tokens: 200 });
    expect(asked(whole)).toEqual(["one", "two"]);
    expect(idsOf(whole).slice(0, 3)).toEqual(idsOf(early));
    const project = await projectNamed("late");
    for (const old of [early.id, loose.id]) {
      expect(old).not.toBe(whole.id);
      expect((await findConversation(project, old))?.id).toBe(whole.id);
    }
  });

  test("the same spans in two projects share no id, and neither project resolves the other's", async () => {
    const spans = chat("b", ["one"], { session: "s" });
    for (const project of ["left", "right"]) await deliver(project, spans);
    const [[left], [right]] = [await conversationsIn("left"), await conversationsIn("right")];
    expect(new Set([left.id, right.id, ...idsOf(left), ...idsOf(right)]).size).toBe(8);
    expect(await findConversation(await projectNamed("left"), right.id)).toBeUndefined();
  });

  test("a session id of any length is kept whole and found", async () => {
    const session = Array.from({ length: 3000 }, (_, i) => (i * 7919).toString(36)).join("");
    await deliver("long id", chat("c", ["one"], { session }));
    expect(await conversationsIn("long id", { session_id: session })).toMatchObject([{ session_id: session }]);
  });

  test("a session that never ends goes on in a second part, which does not repeat the first", async () => {
    const [first, second] = chat("d", ["one", "two"], { session: "default" });
    const filler = Array.from({ length: SPANS_PER_PART }, (_, i) => span({ trace: "d0", id: `filler${i}` }));
    await deliver("endless", [first, ...filler]);
    await deliver("endless", [second]);
    const parts = await conversationsIn("endless", { session_id: "default" });
    expect(parts.map((part) => [part.part, asked(part)])).toEqual([
      [0, ["one"]],
      [1, ["two"]],
    ]);
  });
});

describe("calls with no session id", () => {
  const turnsOf = async (project) => (await conversationsIn(project)).map((one) => [one.trace_count, ...asked(one)]);

  test("join when one continues another, and two people who open alike stay apart", async () => {
    await deliver("apart", [...chat("e", ["hi", "tea", "green"]), ...chat("f", ["hi"], { at: 10_000 })]);
    expect(await turnsOf("apart")).toEqual([
      [3, "hi", "tea", "green"],
      [1, "hi"],
    ]);
  });

  test.each([
    ["an earlier message", ["hello", 'About "hi"']],
    ["the reply", ["hi", "Something else"]],
  ])("stay apart when %s differs", async (project, [opening, reply]) => {
    const history = [say.user(opening), say.reply(reply), say.user("tea")];
    await deliver(project, [...chat("v", ["hi"]), modelSpan({ trace: "w", id: "w", at: 1000, history })]);
    expect(await turnsOf(project)).toEqual([
      [1, "hi"],
      [1, opening, "tea"],
    ]);
  });

  test("with content capture off, join by a tool call's id and never by roles alone", async () => {
    const tracesOf = async (project, reply, next) => {
      const first = modelSpan({ trace: "x", id: "x", history: [say.user("")], reply });
      await deliver(project, [
        first,
        modelSpan({ trace: "y", id: "y", at: 1000, history: [say.user(""), reply, next] }),
      ]);
      return (await conversationsIn(project)).map((one) => one.trace_count);
    };
    expect(await tracesOf("blank", say.reply(""), say.user(""))).toEqual([1, 1]);
    expect(await tracesOf("blank calls", say.calls(["call_9", "f", ""]), say.result("call_9", ""))).toEqual([2]);
  });

  test("a call with two possible predecessors joins neither, also when the second arrives late", async () => {
    await deliver("unsure", chat("g", ["hi", "tea"]));
    await packIdle(0);
    await deliver("unsure", chat("h", ["hi"], { at: 100 }));
    expect(await turnsOf("unsure")).toEqual([
      [1, "hi"],
      [1, "hi"],
      [1, "hi", "tea"],
    ]);
    await packIdle(0);
    const packs = await db().pack.findMany({ where: { projectId: (await projectNamed("unsure")).id } });
    expect(packs.map((pack) => pack.traceIds).sort()).toEqual(
      ["g0", "g1", "h0"].map((name) => [traceIdOf(name)]).sort(),
    );
  });

  test("a user id or an ended conversation settles which one is meant", async () => {
    const as = (user, at) => ({ at, attributes: { "user.id": user } });
    await deliver("users", [...chat("i", ["hi", "tea"], as("ann", 0)), ...chat("j", ["hi", "tea"], as("bo", 100))]);
    await deliver("rerun", [...chat("k", ["hi", "tea"]), ...chat("l", ["hi", "tea"], { at: 60_000 })]);
    for (const project of ["users", "rerun"]) expect(await turnsOf(project)).toEqual(Array(2).fill([2, "hi", "tea"]));
  });

  test("come to the same conversations and ids in any order", async () => {
    const spans = [
      ...chat("m", ["hi", "tea", "green", "thanks"]),
      ...chat("n", ["hi", "coffee", "black"], { at: 300 }),
      ...chat("o", ["hello", "tea", "green"], { at: 600 }),
    ];
    const state = async () => (await conversationsIn("orders")).map(({ updated_at: _, ...rest }) => rest);
    await deliver("orders", spans);
    const atOnce = await state();
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(spans, { minLength: spans.length }), async (order) => {
        await db()
          .$executeRaw`TRUNCATE spans, span_digests, blobs, packs, traces, trace_links, unpacked, conversations CASCADE`;
        for (const one of order) await deliver("orders", [one]);
        expect(await state()).toEqual(atOnce);
      }),
      { seed: 2, numRuns: 8, endOnFailure: true },
    );
  });
});

describe("keeping up", () => {
  test("a new turn reads no stored span and rewrites no earlier message", async () => {
    const calls = chat("p", ["one", "two", "three"], { session: "s" });
    await deliver("growing", calls.slice(0, 2));
    const [{ id }] = await conversationsIn("growing");
    const versions = () =>
      db().$queryRaw`SELECT xmin::text FROM messages WHERE conversation_id = ${id} ORDER BY sequence_number`;
    const before = await versions();
    await db().$executeRaw`UPDATE blobs SET data = '\\x00' WHERE project_id = ${(await projectNamed("growing")).id}`;
    await deliver("growing", calls.slice(2));
    expect(asked((await conversationsIn("growing"))[0])).toEqual(["one", "two", "three"]);
    expect((await versions()).slice(0, 4)).toEqual(before);
    await db().unpacked.deleteMany({ where: { ownerId: id } });
  });

  test("counts are exact before assembly as well as after", async () => {
    await deliver("counted", [span({ trace: "q", id: "1" })]);
    await sendRequest("counted", exportRequest([span({ trace: "q", id: "2" }), span({ trace: "r", id: "1" })]));
    const counts = { span_count: 3, trace_count: 2, conversation_count: 0 };
    expect(await countProject(await projectNamed("counted"))).toMatchObject(counts);
    await settle();
    expect(await countProject(await projectNamed("counted"))).toMatchObject(counts);
  });

  test("a conversation that an older reader made is made again from its packed spans", async () => {
    await deliver("old", chat("s", ["one"], { session: "s" }));
    await packIdle(0);
    const [good] = await conversationsIn("old");
    await db().conversation.update({ where: { id: good.id }, data: { assemblerVersion: 0 } });
    await db().message.updateMany({
      where: { conversationId: good.id },
      data: { hash: "old", body: Buffer.from("\0{}") },
    });
    expect(await queueOutdated("")).toBe(good.id);
    await settle();
    expect(transcript((await conversationsIn("old"))[0])).toEqual(transcript(good));
    expect(await queueOutdated("")).toBeUndefined();
  });

  test("a trace that cannot be saved is set aside as a job, and its neighbours go on", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    await db().$executeRaw`ALTER TABLE traces ADD CONSTRAINT poison CHECK (name <> 'poison')`;
    await sendRequest("poisoned", exportRequest([span({ trace: "t", id: "poison" }), ...chat("u", ["one", "two"])]));
    const assembler = new Assembler();
    await expect.poll(() => assembler.step().then(() => db().traceChange.count())).toBe(0);
    expect((await conversationsIn("poisoned")).map(asked)).toEqual([["one", "two"]]);
    expect(await db().job.findMany({ where: { kind: "assemble-trace" } })).toMatchObject([
      { payload: { traceId: traceIdOf("t") } },
    ]);
    expect(logged).toHaveBeenCalledWith(expect.stringContaining("cannot assemble 1 traces of poisoned"));
    logged.mockRestore();
  });
});
