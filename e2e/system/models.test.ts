import { afterAll, beforeAll, expect, test } from "vitest";
import { startModel } from "../support/scripted-model";
import { startServer } from "../support/server";

const STORED_KEY = "sk-fake-4Hc8Wn2Rb6Yp";
const ENVIRONMENT_KEY = "sk-fake-9Jd3Xm7Qa5Zt";
const HELLO = [{ role: "user", content: "Hello" }];

let [server, home, elsewhere] = [];
const replies = [];

beforeAll(async () => {
  home = await startModel(({ model }) =>
    model === "echo" ? { status: 400, raw: `Wrong: ${home.headers.at(-1).authorization}` } : { text: "Hi" },
  );
  elsewhere = await startModel(() => ({ text: "Hi" }));
  server = await startServer({ env: { OPENAI_API_KEY: ENVIRONMENT_KEY, OPENAI_BASE_URL: home.url } });
});
afterAll(() => Promise.all([server?.stop(), home.close(), elsewhere.close()]));

async function api(method, path, body, project = "p") {
  const response = await fetch(`${server.url}/api/v1/projects/${project}${path}`, {
    method,
    body: JSON.stringify(body),
  });
  const text = await response.text();
  replies.push(text);
  return { status: response.status, ...JSON.parse(text) };
}
const ask = (model, project) => api("POST", "/completions", { model, messages: HELLO }, project);

test("a stored key is used, stays through an edit, and goes to no other address", async () => {
  const connection = { provider: "compatible", base_url: home.url };
  await api("PUT", "/connections/local", { ...connection, api_key: STORED_KEY });
  const prices = [{ model: "org/small", input: 1, output: 5 }];
  expect((await api("PUT", "/connections/local", { ...connection, prices })).data).toMatchObject({
    key: "stored",
    prices,
  });
  expect((await ask("local/org/small")).data).toMatchObject({ text: "Hi", cost: 0.0002 });
  expect(home.headers.at(-1).authorization).toBe(`Bearer ${STORED_KEY}`);
  expect((await ask("local/echo")).error.message).toBe("local/echo: It answered 400: Wrong: Bearer [key]");

  for (const moved of [{ base_url: elsewhere.url }, { provider: "anthropic" }]) {
    const refused = await api("PUT", "/connections/local", { ...connection, ...moved });
    expect(refused).toMatchObject({ status: 400, error: { message: expect.stringContaining("Enter it again") } });
  }
  await api("PUT", "/connections/local", { ...connection, base_url: elsewhere.url, api_key: null });
  expect((await ask("local/small")).status).toBe(200);
  expect(elsewhere.headers.map(({ authorization }) => authorization)).toEqual([undefined]);
});

test("the environment's key serves every project, under changed limits too, and only at its own address", async () => {
  expect((await api("DELETE", "/connections/openai")).status).toBe(409);
  await api("PUT", "/connections/openai", { provider: "openai", base_url: home.url, concurrency: 2 }, "q");
  for (const project of ["p", "q"]) {
    expect((await ask("openai/small", project)).status).toBe(200);
    expect(home.headers.at(-1).authorization).toBe(`Bearer ${ENVIRONMENT_KEY}`);
  }
  await api("PUT", "/connections/openai", { provider: "openai", base_url: elsewhere.url }, "q");
  expect((await ask("openai/small", "q")).error.message).toBe("openai has no key. Enter one under Models");
  expect((await api("POST", "/connections/openai/test", undefined, "q")).data.ok).toBe(false);
  expect(JSON.stringify(elsewhere.headers)).not.toContain(ENVIRONMENT_KEY);
  await api("DELETE", "/connections/openai", undefined, "q");
  expect((await api("GET", "/connections", undefined, "q")).data).toMatchObject([
    { name: "openai", source: "environment" },
  ]);
  expect((await ask("local/small", "q")).status).toBe(400);
});

test("a prompt is fetched by its version or its tag", async () => {
  const path = `/prompts/${encodeURIComponent("desk/返品 100%")}`;
  await api("PUT", path, { messages: HELLO, settings: { temperature: 0.5 } });
  await api("PUT", path, { messages: [{ role: "user", content: "{{question}}" }] });
  await api("PUT", `${path}/tags/production`, { version: 1 });
  const queries = ["", "?version=1", "?tag=production"];
  const fetched = await Promise.all(queries.map((query) => api("GET", path + query)));
  expect(fetched.map(({ data }) => data.version)).toEqual([2, 1, 1]);
  expect(fetched[2].data).toMatchObject({ name: "desk/返品 100%", messages: HELLO, settings: { temperature: 0.5 } });
});

test.each([
  ["/connections/a%20b", { provider: "openai" }, "name: Use up to 64"],
  ["/connections/a", { provider: "compatible" }, "base_url: An OpenAI-compatible connection needs an address"],
  ["/connections/a", { provider: "compatible", api_key: `${STORED_KEY} é` }, "api_key: A key is one word"],
  ["/connections/a", { provider: "compatible", concurrency: 0 }, "concurrency: "],
  ["/prompts/a", { messages: [] }, "A prompt needs a message"],
  ["/prompts/a", { messages: HELLO, tools: [{ name: "t" }, { name: "t" }] }, "Two tools have the same name"],
  ["/prompts/a", { messages: HELLO, tags: ["2"] }, "A tag starts with a letter"],
])("PUT %s refuses %j", async (path, body, cause) => {
  expect(await api("PUT", path, body)).toMatchObject({
    status: 400,
    error: { message: expect.stringContaining(cause) },
  });
});

test("no reply and no line of the log held a key", () => {
  expect(replies.length).toBeGreaterThan(20);
  expect(replies.join() + server.output()).not.toContain("sk-fake");
});
