import { expect, test } from "vitest";
import { parseJson } from "@/lib/json/exact";
import { called, subjectOf } from "@/lib/testing/evaluators";
import { readDefinition } from "../definition";
import { evaluate } from "../evaluate";

async function scores(definition, subject) {
  const evaluator = { name: "check", version: 1, ...readDefinition(definition) };
  return evaluate({ id: 0, name: "none" }, evaluator, subject, new AbortController().signal);
}
const verdicts = async (definition, subject) =>
  (await scores(definition, subject)).map(({ label, error }) => (error ? "error" : label)).join(" ") || "none";
const replying = (reply, expected) => subjectOf([{ user: "Hi", reply }], {}, expected);
const calling = (steps, tool_calls, tools) => subjectOf([{ user: "Hi", steps }], tools, { tool_calls });
const names = (list) => list.map((name) => called(name));

test.each([
  [{ type: "exact" }, " Paris\n", "Paris", "pass"],
  [{ type: "exact" }, "paris", "Paris", "fail"],
  [{ type: "exact", ignore_case: true }, "paris", "Paris", "pass"],
  [{ type: "exact" }, "742", "00742", "fail"],
  [{ type: "exact" }, "1.1", "1.10", "fail"],
  [{ type: "exact" }, '{"b": 64.50, "a": 1}', { a: 1, b: 64.5 }, "pass"],
  [{ type: "exact" }, "9007199254740992", parseJson("9007199254740993"), "fail"],
  [{ type: "exact" }, undefined, "Paris", "fail"],
  [{ type: "exact" }, "Paris", undefined, "none"],
  [{ type: "exact", expected: "Rome" }, "Rome", "Paris", "pass"],
  [{ type: "exact", mapping: { output: "output.city.0" } }, '{"city": ["Paris"]}', "Paris", "pass"],
  [{ type: "exact", mapping: { output: "output.city" } }, "No JSON", "Paris", "fail"],
  [{ type: "contains" }, "It ships on Monday", ["ships", "Monday"], "pass"],
  [{ type: "contains" }, "It ships", ["ships", "Monday"], "fail"],
  [{ type: "contains" }, "It ships", "", "none"],
  [{ type: "contains", expected: "SORRY", absent: true, ignore_case: true }, "So sorry", undefined, "fail"],
  [{ type: "regex", pattern: "^A-\\d{4}$" }, "A-1042", undefined, "pass"],
  [{ type: "regex", pattern: "refund", ignore_case: true, absent: true }, "Refunded", undefined, "fail"],
  [{ type: "json_schema", schema: { required: ["a"] } }, '{"a": 1.50}', undefined, "pass"],
  [{ type: "json_schema", schema: { required: ["constructor"] } }, "{}", undefined, "fail"],
  [{ type: "json_schema", schema: {} }, "Sure! Here it is", undefined, "fail"],
  [{ type: "json_schema", schema: { items: [{ type: "string" }] } }, "[1]", undefined, "fail"],
  [{ type: "json_schema", schema: { $async: true, type: "object" } }, "[]", undefined, "fail"],
  [{ type: "json_schema", schema: { prefixItems: [{ pattern: "^a" }, { pattern: "^b" }] } }, '["a", "b"]', "", "pass"],
])("%j on the reply %j, expecting %j: %s", async (definition, reply, output, verdict) => {
  expect(await verdicts(definition, replying(reply, { output }))).toBe(verdict);
});

test.each([
  [{ type: "right_tool" }, ["b", "a", "a"], [{ name: "a" }, { name: "b" }], "pass"],
  [{ type: "right_tool" }, ["a", "b"], "a", "fail"],
  [{ type: "right_tool", allow_others: true }, ["a", "b"], "a", "pass"],
  [{ type: "right_tool" }, [], "a", "fail"],
  [{ type: "right_tool" }, [], "", "pass"],
  [{ type: "right_tool", allow_others: true }, ["a"], [], "fail"],
  [{ type: "right_tool" }, ["a"], undefined, "none"],
  [{ type: "right_tool" }, ["a"], [{ tool: "a" }], "error"],
  [{ type: "right_tool", level: "step" }, ["a", "c"], '["a", "b"]', "pass fail"],
  [{ type: "tool_sequence" }, ["a", "b"], "a, b", "pass"],
  [{ type: "tool_sequence" }, ["a", "x", "b"], "a, b", "fail"],
  [{ type: "tool_sequence", order: "in_order" }, ["a", "x", "b"], "a, b", "pass"],
  [{ type: "tool_sequence", order: "in_order" }, ["b", "a"], "a, b", "fail"],
  [{ type: "tool_sequence", order: "any_order" }, ["b", "x", "a"], "a, b", "pass"],
  [{ type: "tool_sequence", order: "any_order" }, ["b", "a"], "a, a, b", "fail"],
  [{ type: "no_loops" }, ["a", "b", "a", "b"], undefined, "pass"],
  [{ type: "no_loops" }, ["a", "b", "a", "b", "a"], undefined, "fail"],
  [{ type: "max_steps", max: 2 }, ["a", "b"], undefined, "pass"],
  [{ type: "max_steps", max: 2 }, ["a", "b", "c"], undefined, "fail"],
])("%j on calls of %j, expecting %j: %s", async (definition, tools, expected, verdict) => {
  expect(await verdicts(definition, calling(names(tools), expected))).toBe(verdict);
});

test("arguments are held against the tool's own schema", async () => {
  const parameters = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] };
  const tools = {
    buy: { name: "buy", parameters },
    odd: { name: "odd", parameters: { type: "whole" } },
    bare: { name: "bare" },
  };
  const steps = [
    called("buy", { count: 2 }),
    called("buy", { count: "2" }),
    called("buy", "{broken"),
    called("sell"),
    called("odd"),
    called("bare"),
  ];
  const all = await scores({ type: "arguments_valid", level: "step" }, calling(steps, [], tools));
  expect(all.map(({ step_id, explanation, error }) => [step_id, error ?? explanation])).toEqual([
    ["s0.0", undefined],
    ["s0.1", "The arguments of buy do not fit: count must be integer"],
    ["s0.2", "The arguments of buy do not fit: it must be object"],
    ["s0.3", "sell is not among the tools on offer"],
    ["s0.4", expect.stringContaining("Not a JSON Schema")],
  ]);
  expect(await verdicts({ type: "arguments_valid" }, calling(steps, [], {}))).toBe("none");
  expect(await verdicts({ type: "arguments_valid" }, calling([], [], tools))).toBe("none");
});

test("each expected call needs a call of its own with the same arguments", async () => {
  const steps = [called("find", { city: "Oslo", day: 1 }), called("find", { city: "Oslo", day: 2 })];
  const find = (given) => ({ name: "find", arguments: given });
  const loose = { type: "arguments_match", allow_others: true };
  expect(await verdicts(loose, calling(steps, [find({ city: "Oslo" }), find({ day: 1 })]))).toBe("pass");
  expect(await verdicts(loose, calling(steps, [find({ day: 1 }), find({ day: 1 })]))).toBe("fail");
  expect(await verdicts({ type: "arguments_match" }, calling(steps, [find('{"day": 2.0, "city": "Oslo"}')]))).toBe(
    "pass",
  );
  expect(await scores({ type: "arguments_match" }, calling(steps, [find({ city: "Oslo" })]))).toMatchObject([
    { label: "fail", explanation: "find: expected nothing as day, and got 1" },
  ]);
  expect(await verdicts({ type: "arguments_match" }, calling([], [find({})]))).toBe("fail");
  expect(await verdicts({ type: "arguments_match" }, calling(steps, ["find"]))).toBe("none");
});

test("a sub-agent's calls count, and a guardrail's, a regenerated reply's and another turn's make no loop", async () => {
  const nested = called("delegate", {}, { steps: names(["a", "a", "a"]) });
  expect(await verdicts({ type: "no_loops" }, calling([nested]))).toBe("fail");
  const steps = [...names(["a", "a"]), called("a", {}, { superseded: true }), called("a", {}, { kind: "side" })];
  const twice = subjectOf([
    { user: "Is it here?", steps },
    { user: "And now?", steps },
  ]);
  expect(await verdicts({ type: "no_loops" }, twice)).toBe("pass");
  expect(await verdicts({ type: "no_loops", level: "message" }, twice)).toBe("pass pass");
});

test("an unknown cost is an error unless the known part is too much already", async () => {
  const costing = (...costs) => calling(costs.map((cost) => ({ usage: { input_tokens: 1 }, cost })));
  const limit = { type: "max_cost", max: 0.3 };
  expect(await verdicts(limit, costing(0.1, 0.2))).toBe("pass");
  expect(await verdicts(limit, costing(0.4, undefined))).toBe("fail");
  expect(await scores(limit, costing(0.1, undefined))).toEqual([
    expect.not.objectContaining({ value: expect.anything() }),
  ]);
  expect(await verdicts(limit, costing(0.1, undefined))).toBe("error");
  expect(await verdicts(limit, costing())).toBe("none");
});

test("latency is the agent's time, without the user's", async () => {
  const at = (minute, duration_ms) => [
    called("a", {}, { tool_span: { started_at: `2026-01-01T00:0${minute}:00Z`, duration_ms } }),
  ];
  const subject = subjectOf([
    { user: "One", steps: at(0, 300) },
    { user: "Two", steps: at(5, 700) },
  ]);
  expect(await verdicts({ type: "max_latency", max: 1000 }, subject)).toBe("pass");
  expect(await verdicts({ type: "max_latency", max: 999 }, subject)).toBe("fail");
  expect(await verdicts({ type: "max_latency", max: 500, level: "step" }, subject)).toBe("pass fail");
  expect(await verdicts({ type: "max_latency", max: 500 }, replying("Hello"))).toBe("none");
});

test("a pattern that would backtrack for years gives its verdict, alone and in a schema", async () => {
  const text = `${"a".repeat(200)}!`;
  expect(await verdicts({ type: "regex", pattern: "^(a+)+$" }, replying(text))).toBe("fail");
  expect(await verdicts({ type: "json_schema", schema: { pattern: "^(a+)+$" } }, replying(`"${text}"`))).toBe("fail");
});

test("a schema that takes exponential time is stopped, and after three times no longer tried", async () => {
  const twice = { items: { allOf: [{ $ref: "#" }, { $ref: "#" }] } };
  const deep = subjectOf(Array(4).fill({ user: "Hi", reply: `${"[".repeat(60)}${"]".repeat(60)}` }));
  const errors = (await scores({ type: "json_schema", schema: twice, level: "message" }, deep)).map(
    ({ error }) => error,
  );
  expect(errors.filter((error) => error === "The schema takes longer than 500 ms")).toHaveLength(3);
  expect(errors.filter((error) => error.includes("not tried for a minute"))).toHaveLength(1);
});

test.each([
  [{ type: "python" }, "type: Expected one of: judge, right_tool"],
  [{ type: "regex", pattern: "(?=a)b" }, "pattern: Not an RE2 pattern"],
  [{ type: "json_schema", schema: { type: "text" } }, "schema: Not a JSON Schema"],
  [{ type: "json_schema", schema: { $ref: "other.json" } }, "schema: can't resolve reference"],
  [{ type: "json_schema", schema: { $ref: "#" } }, "schema: "],
  [{ type: "exact", ignorecase: true }, "ignorecase: exact has no such setting"],
  [{ type: "exact", mapping: { output: "answer" } }, 'mapping.output: "answer" is no path'],
  [{ type: "exact", mapping: { reply: "output" } }, "mapping.reply: This evaluator has no such input"],
  [{ type: "no_loops", level: "step" }, "level: Expected one of: conversation, message"],
  [{ type: "max_steps" }, "max: "],
  [{ from_template: "routing" }, "model: "],
  [{ from_template: "routing", model: "a/b", template: "Is {{answer}} right?" }, "mapping.answer: "],
])("%j is refused with its cause", (definition, message) => {
  expect(() => readDefinition(definition)).toThrow(message);
});
