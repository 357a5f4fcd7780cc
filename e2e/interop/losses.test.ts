import { describe, test } from "vitest";
import { messagesOf, scriptedMessages, scriptedTotals } from "./expected";
import { useLibraries } from "./harness";
import {
  ANTHROPIC,
  CAPTURE,
  GOOGLE_ADK,
  LANGGRAPH,
  OPENAI_AGENTS,
  OPENINFERENCE,
  OPENLLMETRY,
  OTEL,
  OTEL_V2,
  PYDANTIC_AI,
} from "./libraries";
import { LONG, SUPPORT } from "./script";

const converse = useLibraries();

describe("past 128 attributes", () => {
  const long = { turns: LONG, warning: /^Attributes dict is full/ };
  const limit = { code: "attribute_limit", text: /`OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT`/ };

  test.concurrent.for([OPENINFERENCE, LANGGRAPH])("$name is still read whole", async (library, { expect }) => {
    const conversations = await converse({ ...library, ...long });
    expect(conversations.map(messagesOf)).toEqual([scriptedMessages(LONG), scriptedMessages(LONG)]);
    for (const conversation of conversations) {
      expect(conversation).toMatchObject(scriptedTotals(LONG));
      expect(conversation.notices).toEqual([{ ...limit, text: expect.stringMatching(limit.text) }]);
    }
  });

  test.concurrent("OpenAI Agents loses only token counts and the last reply, which no history repeats", async ({
    expect,
  }) => {
    const uncounted = (messages) =>
      messages.map((message) => ({ ...message, steps: message.steps.map(({ tokens: _, ...step }) => step) }));
    const wanted = uncounted(scriptedMessages(LONG));
    const last = wanted.at(-1);
    Object.assign(last, { content: null, steps: [last.steps[0], {}] });
    const [conversation] = await converse({ ...OPENAI_AGENTS, ...long }, ["streamed"]);
    expect(uncounted(messagesOf(conversation))).toEqual(wanted);
    expect(conversation.notices.map(({ code }) => code)).toEqual([limit.code, "usage_missing"]);
    expect(conversation.cost).toBeNull();
  });

  test.concurrent("the setting that the notice names brings those back", async ({ expect }) => {
    const settings = { OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT: "10000" };
    const [conversation] = await converse({ ...OPENAI_AGENTS, turns: LONG, settings }, ["streamed"]);
    expect(messagesOf(conversation)).toEqual(scriptedMessages(LONG));
    expect(conversation.notices).toEqual([]);
  });
});

describe("with content capture off", () => {
  const hidden = { OPENINFERENCE_HIDE_INPUTS: "true", OPENINFERENCE_HIDE_OUTPUTS: "true" };

  test.concurrent.for([
    { ...OPENINFERENCE, off: hidden, advice: "`OPENINFERENCE_HIDE_INPUTS`" },
    { ...LANGGRAPH, off: hidden, advice: "`OPENINFERENCE_HIDE_INPUTS`" },
    {
      ...OPENAI_AGENTS,
      off: { OPENAI_AGENTS_TRACE_INCLUDE_SENSITIVE_DATA: "false" },
      advice: "`trace_include_sensitive_data`",
    },
    { ...PYDANTIC_AI, off: { INCLUDE_CONTENT: "false" }, advice: "`include_content`" },
    { ...OPENLLMETRY, off: { TRACELOOP_TRACE_CONTENT: "false" }, advice: "`TRACELOOP_TRACE_CONTENT=true`" },
    { ...ANTHROPIC, settings: {}, advice: "`ANTHROPIC_OPEN_TELEMETRY_TRACES_CONTENT_MODE=content`" },
    { ...GOOGLE_ADK, settings: {}, advice: `\`${CAPTURE}=span_only\`` },
    // The value that its former release asks for.
    { ...OTEL, off: { [CAPTURE]: "true" }, warning: /^true is not a valid option/, advice: `\`${CAPTURE}=span_only\`` },
    { ...OTEL_V2, off: { [CAPTURE]: "false" }, advice: `\`${CAPTURE}=true\`, and export logs` },
  ])("$name: the notice names its setting", async ({ off, advice, ...library }, { expect }) => {
    const turns = SUPPORT.slice(0, 1);
    const settings = { ...library.settings, ...off };
    const conversations = await converse({ ...library, turns, settings }, ["streamed"]);
    expect(conversations.reduce((sum, one) => sum + one.model_call_count, 0)).toBe(2);
    for (const { notices } of conversations) {
      expect(notices.filter(({ code }) => code !== "usage_missing")).toEqual([
        { code: "content_missing", text: expect.stringContaining(advice) },
      ]);
    }
  });
});
