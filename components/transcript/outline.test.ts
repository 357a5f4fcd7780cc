import { expect, test } from "vitest";
import type { Message, Step } from "@/lib/conversations/schema";
import { entryOfSpan, groupSteps, hasFailure, mayComeLater, outline, replyStep, spendOf } from "./outline";

const ref = (span_id: string) => ({ trace_id: "t", span_id });
const step = (id: string, more: Partial<Step> = {}): Step => ({ id, step_order: 0, ...more });
const assistant = (content: string | null, steps: Step[]): Message => ({
  id: "reply",
  role: "assistant",
  sequence_number: 1,
  content,
  steps,
});

const nested = step("inner", { tool_span: ref("deep"), tool_error: "no" });
const messages: Message[] = [
  { id: "ask", role: "user", sequence_number: 0, content: "Hi", steps: [], span: ref("model") },
  assistant("Done", [
    step("first", { model_span: ref("model"), tool_span: ref("tool1") }),
    step("second", { model_span: ref("model"), tool_span: ref("tool2"), steps: [nested] }),
  ]),
];

test.each([
  ["t-model", "first"],
  ["t-tool2", "second"],
  ["t-deep", "inner"],
  ["t-root", "ask"],
  ["other-root", undefined],
])("span %s selects %s", (key, id) => {
  expect(entryOfSpan(outline(messages), key)?.id).toBe(id);
});

test("a query made by a tool selects that tool's step", () => {
  expect(entryOfSpan(outline(messages), "t-select", ["t-tool2", "t-root"])?.id).toBe("second");
});

test("more messages are wanted only while a span's step could be among them", () => {
  const next: Message = { ...assistant(null, []), id: "next", span: { trace_id: "u", span_id: "model" } };
  const entries = outline([...messages, next]);
  const wanted = ["t-tool1", "t-root", "u-tool", "v-tool"].map((key) => mayComeLater(entries, key));
  expect(wanted).toEqual([false, false, true, true]);
});

test("a nested step knows what must open to show it, and its failure reaches its parent", () => {
  expect(outline(messages).at(-1)?.within).toEqual(["reply", "second"]);
  expect(messages[1]?.steps.map(hasFailure)).toEqual([false, true]);
});

test("the reply belongs to the last standing step that says it", () => {
  const said = { output_content: "Done" };
  const steps = [
    step("a", said),
    step("b", said),
    step("c", { ...said, kind: "side" }),
    step("d", { ...said, superseded: true }),
  ];
  expect(replyStep(assistant("Done", steps))?.id).toBe("b");
  expect(replyStep(assistant("Other", steps))).toBeUndefined();
});

test("a regenerated reply folds as one", () => {
  const groups = groupSteps([step("a", { superseded: true }), step("b", { superseded: true }), step("c"), step("d")]);
  expect(groups.map(({ steps }) => steps.length)).toEqual([2, 1, 1]);
});

test("spend counts each model call once, and those without a price", () => {
  const call = (id: string) => ({ model_name: "m", model_span: ref(id) });
  const steps = [
    step("a", { ...call("1"), usage: { input_tokens: 10, output_tokens: 2 }, cost: 0.5 }),
    step("b", { ...call("1"), steps: [step("c", { ...call("2"), usage: { input_tokens: 5 } })] }),
    step("d", { ...call("3"), usage: {} }),
  ];
  expect(spendOf(steps)).toEqual({ tokens: 17, cost: 0.5, unpriced: 2 });
});
