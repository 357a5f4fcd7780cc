import { describe, expect, test } from "vitest";
import { summarise } from "@/lib/conversations/summarise";
import { conversationOf, transcript } from "@/lib/testing/assembly";
import { agentSpan, modelSpan, say, span, toolSpan } from "@/lib/testing/spans";

const system = say.system("You are the help desk of a kettle shop.");
const [u1, a1] = [say.user("Where is my order of last week?"), say.reply("It ships on Monday, by courier.")];
const [u2, a2] = [say.user("Can it come any sooner than that?"), say.reply("Not before Monday, I am afraid.")];
const [u3, a3] = [say.user("Then cancel the order, please."), say.reply("It is cancelled.")];
const line = (message) =>
  message.role === "assistant" ? `  ${message.content}` : `${message.role}: ${message.content}`;
const lines = (...messages) => messages.map(line);

/** Calls ten seconds apart, each in a trace of its own unless it names one. */
function calls(...sketches) {
  return sketches.map(([history, reply, rest], i) =>
    modelSpan({ trace: `t${i}`, id: `s${i}`, at: i * 10_000, history, reply, ...rest }),
  );
}
const read = (...sketches) => transcript(conversationOf(calls(...sketches)));

describe("side calls", () => {
  const guard = say.system("Answer ok or blocked for the text below.");
  const ok = say.reply("ok");

  test.each([
    ["in the agent's trace", { trace: "one" }, { trace: "two" }],
    ["in traces of their own", {}, {}],
  ])("a guardrail %s is folded into the turn that it checked, and counted", (_name, first, second) => {
    const conversation = conversationOf(
      calls(
        [[guard, u1], ok, { ...first, model: "gpt-4o-mini" }],
        [[system, u1], a1, first],
        [[guard, say.user(`Text: ${u2.content}`)], ok, second],
        [[system, u1, a1, u2], a2, second],
      ),
    );
    expect(transcript(conversation)).toEqual([
      ...lines(system, u1),
      "  [side] ok",
      ...lines(a1, u2),
      "  [side] ok",
      line(a2),
    ]);
    expect(summarise(conversation)).toMatchObject({ input_tokens: 400, models: ["gpt-4o", "gpt-4o-mini"] });
    expect(conversation.messages[2].content).toBe(a1.content);
  });

  test("a guardrail beside a single exchange is told from the agent", () => {
    expect(read([[guard, u1], ok], [[system, u1], a1])).toEqual([...lines(system, u1), "  [side] ok", line(a1)]);
    expect(read([[system, u1], a1], [[guard, u1], ok])).toEqual([...lines(system, u1, a1), "  [side] ok"]);
  });

  test("a guardrail that is given the whole history regenerates nothing", () => {
    expect(read([[system, u1], a1], [[guard, u1, a1, u2], ok], [[system, u1, a1, u2], a2])).toEqual([
      ...lines(system, u1, a1, u2),
      "  [side] ok",
      line(a2),
    ]);
  });

  test("a title call is no user turn, whether it quotes the history or continues it", () => {
    const titler = say.system("Write a short title for this chat.");
    const title = say.reply("Late order");
    const wanted = [...lines(system, u1, a1), "  [side] Late order"];
    expect(read([[system, u1], a1], [[titler, say.user(`${u1.content}\n${a1.content}`)], title])).toEqual(wanted);
    expect(read([[system, u1], a1], [[titler, u1, a1, say.user("Go on")], title])).toEqual(wanted);
  });

  test("a judge's long verdict does not make it the agent", () => {
    const verdict = say.reply("The reply names a day and a carrier, and so it fully resolves what the customer asked.");
    const judge = [say.system("You review support replies."), say.user(`Reply: ${a1.content}`)];
    expect(read([[system, u1], a1], [judge, verdict])).toEqual([
      ...lines(system, u1, a1),
      `  [side] ${verdict.content}`,
    ]);
  });

  test("a call inside a guardrail span is a side call whatever it says", () => {
    const check = span({ trace: "t0", id: "pii check", attributes: { "openinference.span.kind": "GUARDRAIL" } });
    const { messages } = conversationOf([
      check,
      ...calls([[system, u1], a2, { parent: "pii check" }], [[system, u1], a1]),
    ]);
    expect(messages[2].steps).toMatchObject([
      { kind: "side", agent_name: "pii check" },
      { output_content: a1.content },
    ]);
  });
});

describe("histories that are not whole", () => {
  const all = lines(system, u1, a1, u2, a2, u3, a3);
  const start = [
    [[system, u1], a1],
    [[system, u1, a1, u2], a2],
  ];
  const summary = "The customer asked about an order, which ships on Monday and no sooner.";

  test.each([
    ["shortened", [system, u2, a2, u3]],
    ["summarised by the user role", [system, say.user(summary), u3]],
    ["summarised by the assistant role", [system, say.reply(summary), u3]],
    ["summarised in the system text", [system, say.system(summary), u3]],
    ["summarised before its last exchange", [system, say.user(summary), u2, a2, u3]],
    ["summarised after its first exchange", [system, u1, a1, say.user(summary), u3]],
    ["summarised after its first message", [system, u1, say.reply(summary), u3]],
    ["absent", [system, u3]],
  ])("one that is %s adds what is new and removes nothing", (_name, history) => {
    expect(read(...start, [history, a3])).toEqual(all);
  });

  test("the summariser is a side call, and its summary stays with the message that it was sent before", () => {
    const summariser = [[say.system("Summarise the chat so far."), u1, a1, u2, a2], say.reply(summary)];
    const conversation = conversationOf(calls(...start, summariser, [[system, say.user(summary), u3], a3]));
    expect(transcript(conversation)).toEqual(all.toSpliced(5, 0, `  [side] ${summary}`));
    expect(conversation.messages.at(-2).context).toBe(summary);
  });

  test("turns whose spans never arrived are taken from a later history", () => {
    expect(read([[system, u1, a1, u2, a2, u3], a3])).toEqual(all);
    expect(read(start[0], [[system, u1, a1, u2, a2, u3], a3])).toEqual(all);
  });

  test("system text that changes at every call is shown once", () => {
    const [s1, s2, s3] = ["Orders: 1 open.", "Stock is low today.", "Be brief."].map(say.system);
    expect(read([[s1, u1], a1], [[s2, u1, a1, u2], a2], [[s3, u1, a1, u2, a2, u3], a3])).toEqual([
      line(s1),
      ...all.slice(1),
    ]);
    expect(read([[s1, u1], a1], [[s2, u2], a2], [[s3, u3], a3])).toEqual([line(s1), ...all.slice(1)]);
  });

  test("a user who repeats a message has said it twice", () => {
    const [yes, done] = [say.user("yes"), say.reply("Done.")];
    const wanted = lines(u1, a1, yes, done, yes, done);
    expect(read([[u1], a1], [[u1, a1, yes], done], [[u1, a1, yes, done, yes], done])).toEqual(wanted);
    expect(read([[u1], a1], [[yes], done], [[yes], done])).toEqual(wanted);
  });

  test("a history that drops earlier tool calls keeps them in the conversation", () => {
    const call = say.calls(["c1", "find", "{}"]);
    expect(read([[u1], call], [[u1, call, say.result("c1", "7")], a1], [[u1, a1, u2], a2])).toEqual([
      line(u1),
      "  find({}) -> 7",
      ...lines(a1, u2, a2),
    ]);
  });

  test("a provider that keeps the history is sent only the result", () => {
    expect(read([[u1], say.calls(["c1", "find", "{}"])], [[say.result("c1", "7")], a1], [[u2], a2])).toEqual([
      line(u1),
      "  find({}) -> 7",
      ...lines(a1, u2, a2),
    ]);
  });

  test("a call whose clock is behind still follows the one that it continues", () => {
    expect(read([[system, u1, a1, u2], a2], [[system, u1], a1])).toEqual(all.slice(0, 5));
  });
});

describe("second tries", () => {
  const other = say.reply("Monday at the earliest.");

  test("a regenerated reply is kept as superseded", () => {
    const history = [system, u1, a1, u2];
    const conversation = conversationOf(
      calls([[system, u1], a1], [history, other], [history, a2], [[...history, a2, u3], a3]),
    );
    expect(transcript(conversation)).toEqual([
      ...lines(system, u1, a1, u2),
      `${line(other)} (superseded)`,
      ...lines(a2, u3, a3),
    ]);
    expect(conversation.messages[4].content).toBe(a2.content);
    expect(summarise(conversation).model_call_count).toBe(4);
  });

  test("so is a regenerated first reply", () => {
    expect(read([[system, u1], other], [[system, u1], a1])).toEqual([
      ...lines(system, u1),
      `${line(other)} (superseded)`,
      line(a1),
    ]);
  });

  test("the version that the user went on from is the one that stands", () => {
    const conversation = conversationOf(calls([[u1], a1], [[u1], other], [[u1, a1, u2], a2]));
    expect(transcript(conversation)).toEqual([...lines(u1, a1), `${line(other)} (superseded)`, ...lines(u2, a2)]);
    expect(conversation.messages[1].content).toBe(a1.content);
  });

  test("an edited message supersedes the exchange that it replaces", () => {
    expect(read([[u1], a1], [[u1, a1, u2], a2], [[u1, a1, u3], a3])).toEqual([
      ...lines(u1, a1),
      ...lines(u2, a2).map((text) => `${text} (superseded)`),
      ...lines(u3, a3),
    ]);
  });

  test("a failed call is an error before its retry, and leaves the cost known", () => {
    const conversation = conversationOf(
      calls([[system, u1], undefined, { error: "429 Too Many Requests" }], [[system, u1], a1]),
    );
    expect(transcript(conversation)).toEqual([...lines(system, u1), "  !! 429 Too Many Requests", line(a1)]);
    expect(summarise(conversation)).toMatchObject({ error_count: 1, cost: expect.closeTo(0.00035, 8) });
  });
});

describe("sub-agents", () => {
  const delegate = say.calls(["c1", "ask_billing", '{"question":"Was order 7 charged twice?"}']);
  const billing = [say.system("You work in billing."), say.user("Was order 7 charged twice?")];
  const lookup = say.calls(["c2", "charges", '{"order":7}']);
  const work = (parent) => [
    modelSpan({ trace: "t", id: "ask", at: 0, history: [system, u1], reply: delegate, tools: ["ask_billing"] }),
    modelSpan({ trace: "t", id: "b1", parent, at: 1100, history: billing, reply: lookup, tools: ["charges"] }),
    toolSpan({ trace: "t", id: "charges", parent, at: 1700, ms: 50, input: '{"order":7}', output: "1" }),
    modelSpan({
      trace: "t",
      id: "b2",
      parent,
      at: 1800,
      history: [...billing, lookup, say.result("c2", "1")],
      reply: say.reply("Once."),
      tools: ["charges"],
    }),
    modelSpan({
      trace: "t",
      id: "end",
      at: 3000,
      history: [system, u1, delegate, say.result("c1", "Once.")],
      reply: a1,
      tools: ["ask_billing"],
    }),
  ];
  const wanted = [
    ...lines(system, u1),
    '  ask_billing({"question":"Was order 7 charged twice?"}) -> "Once."',
    '    charges({"order":7}) -> 1',
    "    Once.",
    line(a1),
  ];

  test("nest in the tool call whose span they ran in", () => {
    const tool = toolSpan({ trace: "t", id: "ask_billing", at: 1000, ms: 1500, output: "Once." });
    const conversation = conversationOf([tool, ...work("ask_billing")]);
    expect(transcript(conversation)).toEqual(wanted);
    expect(
      conversation.agents.map(({ name, tools, system_prompt }) => [name, Object.keys(tools), system_prompt]),
    ).toEqual([
      ["Agent", ["ask_billing"], undefined],
      ["ask_billing", ["charges"], "You work in billing."],
    ]);
    expect(summarise(conversation)).toMatchObject({ tool_call_count: 2, input_tokens: 400 });
  });

  test("nest in the call that passed them their task, when it has no span", () => {
    expect(transcript(conversationOf(work(undefined)))).toEqual(wanted);
  });

  test("a handoff goes on in the same message under the other agent's name", () => {
    const transfer = say.calls(["c1", "transfer", "{}"]);
    const named = (name) => ({ trace: "t", attributes: { "agent.name": name } });
    const { messages } = conversationOf(
      calls(
        [[system, u1], transfer, named("Desk")],
        [[billing[0], u1, transfer, say.result("c1", "ok")], a1, named("Billing")],
      ),
    );
    expect(messages[2].steps.map((step) => step.agent_name)).toEqual(["Desk", "Billing"]);
    expect(messages[2].content).toBe(a1.content);
  });

  test("an agent span speaks for itself when no model span has content", () => {
    const agent = agentSpan({ trace: "t", id: "desk", ms: 3000, input: u1.content, output: a1.content });
    const tool = toolSpan({ trace: "t", id: "find", parent: "desk", at: 900, input: "{}", output: "7" });
    const blank = modelSpan({
      trace: "t",
      id: "m",
      parent: "desk",
      at: 10,
      history: [],
      attributes: { "input.value": undefined },
    });
    const conversation = conversationOf([agent, tool, blank]);
    expect(transcript(conversation)).toEqual([line(u1), "  ", "  find({}) -> 7", line(a1)]);
    expect(conversation.notices).toMatchObject([{ code: "content_missing" }]);
  });
});
