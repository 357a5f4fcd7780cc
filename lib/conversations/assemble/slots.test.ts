import { expect, test } from "vitest";
import { conversationOf, transcript } from "@/lib/testing/assembly";
import { agentSpan, modelSpan, say, toolSpan } from "@/lib/testing/spans";

const ask = say.user("Compare them");
const done = say.reply("Done.");
const model = (at, history, reply) => modelSpan({ trace: "t", id: `m${at}`, at, ms: 100, history, reply });
const tool = (at, name, input, rest) => toolSpan({ trace: "t", id: `x${at}`, name, at, ms: 10, input, ...rest });
const steps = (...spans) => transcript(conversationOf(spans)).slice(1);

test("parallel calls of one tool keep the model's order and their own results", () => {
  const both = say.calls(["a", "price", '{"sku": 1}'], ["b", "price", '{"sku": 2}']);
  const wanted = ['  price({"sku":1}) -> 10', '  price({"sku":2}) -> 20'];
  const fromSpans = [
    tool(200, "price", '{"sku":2}', { output: "20" }),
    tool(201, "price", '{"sku":1}', { output: "10" }),
  ];
  expect(steps(model(0, [ask], both), ...fromSpans)).toEqual(wanted);
  const told = [ask, both, say.result("b", "20"), say.result("a", "10")];
  expect(steps(model(0, [ask], both), model(500, told, done))).toEqual([...wanted, "  Done."]);
});

test("a call id that is used again pairs within its own turn", () => {
  const [first, second] = [1, 2].map((sku) => say.calls(["call_0", "price", `{"sku":${sku}}`]));
  const once = [ask, first, say.result("call_0", "10")];
  const id = { attributes: { "tool_call.id": "call_0" } };
  const conversation = conversationOf([
    model(0, [ask], first),
    tool(200, "price", undefined, id),
    model(500, once, second),
    tool(700, "price", undefined, { ...id, error: "Out of stock" }),
    model(1000, [...once, second, say.result("call_0", "Error: Out of stock")], done),
  ]);
  expect(transcript(conversation).slice(1)).toEqual([
    '  price({"sku":1}) -> 10',
    '  price({"sku":2}) !! Out of stock',
    "  Done.",
  ]);
  expect(new Set(conversation.messages[1].steps.map((step) => step.id)).size).toBe(3);
});

test("the same call made twice gets each of its spans", () => {
  const poll = say.calls(["", "status", "{}"]);
  const spans = [tool(200, "status", "{}", { output: "busy" }), tool(700, "status", "{}", { output: "ready" })];
  expect(steps(model(0, [ask], poll), model(500, [ask, poll, say.result("", "busy")], poll), ...spans)).toEqual([
    '  status({}) -> "busy"',
    '  status({}) -> "ready"',
  ]);
});

test("text beside a call is its step's output and no final reply", () => {
  const { messages } = conversationOf([
    model(0, [ask], { ...say.calls(["a", "price", "{}"]), content: "One moment." }),
  ]);
  expect(messages[1]).toMatchObject({
    content: null,
    steps: [{ output_content: "One moment.", tool_call: { name: "price" } }],
  });
});

test("only a result that begins with Error: is an error, word for word", () => {
  const both = say.calls(["a", "f", "{}"], ["b", "g", "{}"]);
  const told = [ask, both, say.result("a", "Error: no such order"), say.result("b", "No Error: all is well")];
  expect(steps(model(500, told, done))).toEqual([
    "  f({}) !! Error: no such order",
    '  g({}) -> "No Error: all is well"',
    "  Done.",
  ]);
});

test("an output that streaming lost or fused is repaired from the next history", () => {
  const both = { ...say.calls(["a", "price", '{"sku":1}'], ["b", "stock", '{"sku":2}']), content: "Looking." };
  const told = model(500, [ask, both, say.result("a", "10"), say.result("b", "3")], done);
  const wanted = ['  Looking. price({"sku":1}) -> 10', '  stock({"sku":2}) -> 3', "  Done."];
  expect(steps(model(0, [ask], undefined), told)).toEqual(wanted);
  expect(steps(model(0, [ask], say.calls(["", "price", '{"sku":1}{"sku":2}'])), told)).toEqual(wanted);
});

test("a last reply that streaming lost is taken from the agent's span", () => {
  const agent = agentSpan({ trace: "t", id: "agent", output: "Done." });
  expect(steps(agent, modelSpan({ trace: "t", id: "m", parent: "agent", history: [ask] }))).toEqual(["  Done."]);
});

test("a tool that the app called by itself is a step where it ran", () => {
  expect(steps(tool(0, "load_profile", "{}", { output: "{}" }), model(100, [ask], done))).toEqual([
    "  load_profile({}) -> {}",
    "  Done.",
  ]);
});

test("an agent that fails by itself shows its error, and one that passes on a tool's does not repeat it", () => {
  const work = [model(0, [ask], say.calls(["a", "f", "{}"])), tool(200, "f", "{}", { error: "Timed out" })];
  const failing = (error) => agentSpan({ trace: "t", id: "agent", error });
  expect(steps(failing("Too many turns"), ...work)).toEqual(["  f({}) !! Timed out", "  !! Too many turns"]);
  expect(steps(failing("Error: Timed out"), ...work)).toEqual(["  f({}) !! Timed out"]);
});
