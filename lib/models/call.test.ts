import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { startModel } from "@/e2e/support/scripted-model";
import { db } from "@/lib/db/client";
import { parseJson, stringifyJson } from "@/lib/json/exact";
import { ensureProject } from "@/lib/projects/store";
import { useDatabase } from "@/lib/testing/database";
import { callModel } from "./call";
import { checkConnection } from "./check";
import { saveConnection } from "./connections";
import { PROVIDER_KINDS } from "./schema";

useDatabase();

const KEY = "sk-fake-7Qm2Vx9Lr4Tz8Kd1";
const KEY_HEADERS = {
  openai: "authorization",
  compatible: "authorization",
  anthropic: "x-api-key",
  google: "x-goog-api-key",
};
const never = new AbortController().signal;
let serial = 0;

/** A connection of its own to a server that gives these answers in turn, and the last one for ever. */
async function connect({ onTestFinished }, provider, answers, limits = {}) {
  const times = [];
  const model = await startModel((request) => {
    const answer = answers[Math.min(times.push(Date.now()), answers.length) - 1];
    return typeof answer === "function" ? answer(request) : answer;
  });
  onTestFinished(model.close);
  const project = await ensureProject(db(), "calls");
  const name = `c${++serial}`;
  await saveConnection(project, name, { provider, base_url: model.url, api_key: KEY, ...limits });
  const asked = { model: `${name}/small`, messages: [{ role: "user", content: "Hello" }], tools: [], settings: {} };
  return {
    ...model,
    name,
    times,
    call: (request = {}, signal = never) => callModel(project, { ...asked, ...request }, signal),
    check: (id) => checkConnection(project, name, id, never),
  };
}

describe.concurrent.each(PROVIDER_KINDS)("%s", (provider) => {
  test("a reply has its text and usage, and the key goes in the provider's header", async (context) => {
    const model = await connect(context, provider, [{ text: "こんにちは", usage: { input: 12, output: 3 } }]);
    const reply = await model.call({ settings: { temperature: 0.25, max_tokens: 77 } });
    expect(reply).toMatchObject({ text: "こんにちは", tool_calls: [], finish_reason: "stop", cost: null });
    expect(reply.usage).toEqual({ input_tokens: 12, output_tokens: 3 });
    expect(model.headers[0][KEY_HEADERS[provider]]).toContain(KEY);
    expect(stringifyJson(model.requests)).toMatch(/"temperature":0\.25/);
    expect(stringifyJson(model.requests)).toMatch(/"(max_tokens|maxOutputTokens)":77/);
  });

  test("calls come back as made: an unknown tool, arguments against the schema, every digit", async (context) => {
    const calls = [
      { name: "no_such_tool", arguments: { a: 1 } },
      { name: "track", arguments: parseJson('{"order":9007199254740993,"price":64.50}') },
    ];
    const model = await connect(context, provider, [{ calls }]);
    const parameters = { type: "object", properties: { order: { type: "string" } }, required: ["order"] };
    const reply = await model.call({ tools: [{ name: "track", parameters }, { name: "bare" }] });
    expect(stringifyJson(reply.tool_calls.map(({ id, ...call }) => call))).toBe(stringifyJson(calls));
    expect(new Set(reply.tool_calls.map(({ id }) => id)).size).toBe(2);
    expect(reply.finish_reason).toBe("tool_calls");
    expect(stringifyJson(model.requests)).toContain('"required":["order"]');
  });

  test("a history is sent with its calls, results and digits", async (context) => {
    const model = await connect(context, provider, [{ text: "Done" }]);
    const tool_calls = [
      { id: "a", name: "track", arguments: parseJson('{"order":9007199254740993}') },
      { id: "b", name: "track", arguments: "{broken" },
    ];
    await model.call({
      messages: [
        { role: "system", content: "Be brief" },
        { role: "user", content: "Where is it?" },
        { role: "assistant", content: "", tool_calls },
        { role: "tool", content: "In Leeds", tool_call_id: "a" },
        { role: "tool", content: "Error: no order", tool_call_id: "b" },
      ],
    });
    const sent = stringifyJson(model.requests[0]).replaceAll("\\", "");
    for (const part of ["Be brief", '{"order":9007199254740993}', "{broken", "In Leeds", "Error: no order"]) {
      expect(sent).toContain(part);
    }
  });

  test("throttling holds every call of the connection for as long as Retry-After says", async (context) => {
    const answers = [{ status: 429, headers: { "retry-after": "1" } }, { text: "Now" }];
    const model = await connect(context, provider, answers, { concurrency: 1 });
    const replies = await Promise.all([model.call(), model.call()]);
    expect(replies.map(({ text }) => text)).toEqual(["Now", "Now"]);
    expect(model.times).toHaveLength(3);
    expect(model.times[1] - model.times[0]).toBeGreaterThanOrEqual(1000);
  });

  test("one fault does not fail a call", async (context) => {
    const model = await connect(context, provider, [{ drop: true }, { text: "Back" }]);
    expect((await model.call()).text).toBe("Back");
  });

  test("lasting faults end after three tries, each with its cause", async (context) => {
    const faults = [
      [{ hang: true }, "No answer within 0.2 s"],
      [{ hang: true, raw: '{"id":' }, "No answer within 0.2 s"],
      [{ drop: true }, "failed: socket hang up"],
      [{ raw: "<html>Gateway</html>" }, "not a model's answer: <html>Gateway</html>"],
      [{ raw: '{"choices":[],"candidates":[]}' }, "not a model's answer"],
      [{ raw: "" }, "not a model's answer: it is empty"],
      [{ status: 500 }, "It answered 500: A scripted fault"],
    ];
    await Promise.all(
      faults.map(async ([fault, cause]) => {
        const model = await connect(context, provider, [fault], fault.hang ? { timeout_seconds: 0.2 } : {});
        await expect(model.call()).rejects.toThrow(new RegExp(`${cause}.*\\(tried 3 times\\)`));
      }),
    );
  });

  test("a refusal is not repeated, and does not echo the key or a piece of it", async (context) => {
    const raw = stringifyJson({ error: { message: `Bad key ${KEY}, or ${KEY.slice(0, 14)}…, for this model` } });
    const model = await connect(context, provider, [
      { status: 403, raw },
      { status: 401, raw },
    ]);
    await expect(model.call()).rejects.toThrow(/: It answered 403: Bad key \[key\], or \[key\] for this model$/);
    await expect(model.call()).rejects.toThrow(/: The key was refused \(401\)$/);
    expect(model.requests).toHaveLength(2);
  });

  test("the key does not follow a redirect", async (context) => {
    const other = await connect(context, provider, [{ text: "Elsewhere" }]);
    const model = await connect(context, provider, [{ status: 307, headers: { location: `${other.url}/messages` } }]);
    await expect(model.call()).rejects.toThrow("a redirect is not followed");
    expect(other.headers).toEqual([]);
  });

  test("a connection test lists the models or calls one, once", async (context) => {
    const model = await connect(context, provider, [{ text: "OK" }, { status: 500 }]);
    expect(await model.check()).toEqual({ ok: true, message: "It lists 2 models" });
    expect(model.headers[0][KEY_HEADERS[provider]]).toContain(KEY);
    expect(await model.check("small")).toEqual({ ok: true, message: expect.stringContaining("small answered") });
    expect(await model.check("small")).toEqual({ ok: false, message: "It answered 500: A scripted fault" });
    await model.close();
    expect(await model.check()).toEqual({ ok: false, message: expect.stringContaining("The connection to 127.0.0.1") });
  });
});

test.for(["openai", "compatible"])("%s: arguments that are not JSON stay text", async (provider, context) => {
  const calls = ['{"order": 12', "", "[1]"].map((text) => ({ name: "track", arguments: text }));
  const reply = await (await connect(context, provider, [{ calls }])).call();
  expect(reply.tool_calls.map((call) => call.arguments)).toEqual(['{"order": 12', {}, [1]]);
});

test("endless throttling ends after eight tries", async (context) => {
  const model = await connect(context, "compatible", [{ status: 429, headers: { "retry-after": "0" } }]);
  await expect(model.call()).rejects.toThrow("It answered 429: A scripted fault (tried 8 times)");
});

test("an account without credit is not waited for", async (context) => {
  const raw = '{"error":{"message":"No credit","code":"insufficient_quota"}}';
  await expect((await connect(context, "openai", [{ status: 429, raw }])).call()).rejects.toThrow(/429: No credit$/);
});

test("a long wait fails calls without sending them, until a test succeeds", async (context) => {
  const raw = '{"error":{"message":"Quota","details":[{"retryDelay":"3600s"}]}}';
  const model = await connect(context, "google", [{ status: 429, raw }, { text: "OK" }]);
  await expect(model.call()).rejects.toThrow("it asks for a wait of 3600 s");
  await expect(model.call()).rejects.toThrow("The provider asked for no calls");
  expect(model.requests).toHaveLength(1);
  await model.check("small");
  expect((await model.call()).text).toBe("OK");
});

test("calls at the same time each get their own reply", async (context) => {
  const model = await connect(context, "anthropic", [
    ({ messages }) => ({ calls: [{ name: "echo", arguments: messages[0].content[0] }] }),
  ]);
  const texts = [..."abcdefghijkl"];
  const replies = await Promise.all(texts.map((content) => model.call({ messages: [{ role: "user", content }] })));
  expect(replies.map(({ tool_calls }) => tool_calls[0].arguments.text)).toEqual(texts);
});

test("the limit on calls at once is reached and never passed", async (context) => {
  let [running, most] = [0, 0];
  async function answer() {
    most = Math.max(most, ++running);
    while (most < 3) await sleep(5);
    await sleep(10);
    running--;
    return { text: "OK" };
  }
  const model = await connect(context, "compatible", [answer], { concurrency: 3 });
  await Promise.all(Array.from({ length: 30 }, () => model.call()));
  expect([most, model.requests.length]).toEqual([3, 30]);
});

test("aborting ends a call in flight and one in the queue, and frees the turn", async (context) => {
  const model = await connect(context, "compatible", [{ hang: true }, { text: "Next" }], { concurrency: 1 });
  const controller = new AbortController();
  const calls = Promise.allSettled([model.call({}, controller.signal), model.call({}, controller.signal)]);
  await expect.poll(() => model.requests.length).toBe(1);
  const reason = new Error("Cancelled");
  controller.abort(reason);
  expect((await calls).map((call) => call.reason)).toEqual([reason, reason]);
  expect((await model.call()).text).toBe("Next");
  expect(model.requests).toHaveLength(2);
});

test("a request that the provider cannot take fails without a call", async (context) => {
  const model = await connect(context, "google", [{ text: "OK" }]);
  const messages = ["user", "system"].map((role) => ({ role, content: "Hello" }));
  await expect(model.call({ messages })).rejects.toThrow(/It cannot be sent: .*system messages/);
  expect(model.requests).toEqual([]);
});

test("a reply over 16 MB is refused", async (context) => {
  const model = await connect(context, "compatible", [{ raw: "x".repeat(17 * 2 ** 20) }]);
  await expect(model.call()).rejects.toThrow(/larger than 16 MB$/);
});

test("a key is encrypted in its row, and is not sent once the row names another address", async (context) => {
  const [model, other] = [await connect(context, "compatible", [{}]), await connect(context, "compatible", [{}])];
  const row = await db().connection.findFirst({ where: { name: model.name } });
  expect(JSON.stringify(row) + Buffer.from(row.sealedKey, "base64")).not.toContain(KEY);
  await db().connection.updateMany({ where: { name: row.name }, data: { baseUrl: other.url } });
  await expect(model.call()).rejects.toThrow("Enter it again");
  expect(other.headers).toEqual([]);
});
