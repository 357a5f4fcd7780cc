import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { type Server, settled, startServer } from "@/e2e/support/server";

let server: Server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

function runExample(env, ...questions) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(OPENAI|OTEL)_/.test(name));
  const options = { env: { ...Object.fromEntries(inherited), TOOLMARK_URL: server.url, ...env } };
  return new Promise((resolve) => {
    execFile("npm", ["run", "-s", "example", "--", ...questions], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

async function conversationOf({ stdout }) {
  await settled(server.url);
  const list = `${server.url}/api/v1/projects/support-agent/conversations`;
  const { data } = await (await fetch(`${list}?session_id=${stdout.match(/session_id=(\S+)/)[1]}`)).json();
  expect(data).toHaveLength(1);
  return (await (await fetch(`${list}/${data[0].id}`)).json()).data;
}

async function serve(handler) {
  const mock = createServer(handler).listen(0, "127.0.0.1");
  await once(mock, "listening");
  onTestFinished(() => mock.close());
  return `http://127.0.0.1:${mock.address().port}`;
}

test("the sample conversation arrives as it was printed", async () => {
  const run = await runExample({});
  expect(run).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining("scripted local model") });

  const conversation = await conversationOf(run);
  expect(conversation).toMatchObject({
    user_id: "customer-0001",
    models: ["scripted"],
    model_call_count: 8,
    error_count: 1,
  });
  expect(Object.keys(conversation.agents[0].tools)).toHaveLength(6);
  expect(conversation.agents[0].tools.track_package.parameters.properties.tracking_number.type).toBe("integer");

  const [system, ...messages] = conversation.messages;
  expect(system.content).toContain("Tarn Outfitters");
  const transcript = messages.map(({ role, content }) =>
    role === "user" ? `Customer: ${content}` : `Agent:\n${content}`,
  );
  expect(transcript).toHaveLength(8);
  expect(run.stdout).toContain(transcript.join("\n\n"));
  expect(messages.flatMap(({ steps }) => steps.filter((step) => step.tool_call))).toMatchObject([
    { tool_call: { name: "product_search", arguments: { query: "tents", max_price: 400 } }, tool_result: { total: 3 } },
    { tool_call: { name: "product_comparison" }, tool_result: { a: { id: "TN-101" }, b: { id: "TN-102" } } },
    { tool_call: { name: "track_package" }, tool_result: { status: "in_transit" } },
    { tool_call: { name: "apply_discount_code" }, tool_error: expect.stringContaining("SUMMER25 has expired") },
    { tool_call: { name: "apply_discount_code" }, tool_result: { saved: 28.35, new_total: 160.65 } },
  ]);
});

test("it asks the given questions of the given endpoint, and hands a bad call's error back", async () => {
  const requests = [];
  const call = { id: "a", type: "function", function: { name: "track_package", arguments: '{"tracking_number":"x"}' } };
  const replies = [{ tool_calls: [call] }, { content: "Which parcel?" }];
  const url = await serve(async (request, response) => {
    requests.push({ path: request.url, authorization: request.headers.authorization, ...(await json(request)) });
    response.end(
      JSON.stringify({ choices: [{ message: { role: "assistant", ...replies.shift() }, finish_reason: "stop" }] }),
    );
  });

  const run = await runExample(
    { OPENAI_BASE_URL: `${url}/v1/`, OPENAI_API_KEY: "key", OPENAI_MODEL: "mine" },
    "Où est-il ?",
  );
  expect(run.stdout).not.toContain("scripted");
  expect(requests[1]).toMatchObject({ path: "/v1/chat/completions", authorization: "Bearer key", model: "mine" });
  expect(requests[1].messages.at(-1)).toMatchObject({
    role: "tool",
    content: expect.stringMatching(/^Error: tracking_number/),
  });
  const { messages } = await conversationOf(run);
  expect(messages.slice(1).map(({ content }) => content)).toEqual(["Où est-il ?", "Which parcel?"]);
});

test("a model that refuses ends the run with its reason, and the failure is traced", async () => {
  const url = await serve((_, response) => response.writeHead(401).end("Bad key"));
  const run = await runExample({ OPENAI_BASE_URL: url }, "Hello");
  expect(run).toMatchObject({ code: 1, stderr: "The model answered 401: Bad key\n" });
  expect(JSON.stringify((await conversationOf(run)).messages)).toContain("401: Bad key");
});

test("it says so when Toolmark is not reachable", async () => {
  const url = await serve((request) => request.socket.destroy());
  const run = await runExample({ TOOLMARK_URL: url });
  expect(run).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(`Toolmark is not reachable at ${url}`),
  });
});
