import { expect, test } from "vitest";
import { questionsIn } from "./reply";

const [A, B] = ["Where's order 00742?", "Here is my receipt, cancel it."];
const json = (value) => JSON.stringify(value, null, 2);

test.each([
  ["bare lines", `${A}\r\n\r\n${B}\n`],
  ["lines in chatter", `Sure! I can write some questions.\n${A}\n${B}\nLet me know if you need more.`],
  ["numbers in prose", `Of course.\n\n1. ${A}\n2) ${B}\n\nThey cover both tools.`],
  ["bullets under headings", `## Set\n1. **Tracking**\n   - ${A}\n2. Refunds:\n   * ${B}`],
  ["labels and quotes", `1. **Tracking:** "${A}" (track_package)\n**2.** User: “${B}”`],
  ["a label on its own line", `1. **Tracking:**\n   "${A}"\n2. **Refunds:**\n   "${B}"\nGood luck.`],
  ["answers between", `Q1: ${A}\nA1: It is on its way.\nQuestion 2: ${B}\n   - Tool: cancel`],
  ["a fence", `\`\`\`text\n${A}\n${B}\n\`\`\``],
  ["thinking first", `<think>\n1. Plan the list\n</think>\n1. ${A}\n2. ${B}`],
  ["fenced JSON in prose", `Here you go [as asked]:\n\`\`\`json\n${json([A, B])}\n\`\`\`\nEnjoy!`],
  ["JSON in a sentence", `They are ${JSON.stringify({ questions: [A, B] })} as you asked.`],
  ["objects", json([A, B].map((question) => ({ text: "An answer", question, tools: ["a", "b", "c"] })))],
  ["JSON Lines", [A, B].map((query) => JSON.stringify({ query })).join("\n")],
  ["a Python list", `questions = ['Where\\'s order 00742?', '${B}',]`],
  ["JSON that breaks off", `${json([A, B]).slice(0, -2)},\n  "Can I`],
])("questions are found in %s", (_, reply) => {
  expect(questionsIn(reply)).toEqual([A, B]);
});

test("a line that was cut off is left out, and a question's own numbers and brackets stay", () => {
  expect(questionsIn(`1. ${A}\n2. Can I`, true)).toEqual([A]);
  const own = ["2.5 kg or 3 kg?", 'What does ["a", "b"] mean?', "靴はどこですか"];
  expect(questionsIn(own.join("\n"))).toEqual(own);
  expect(questionsIn(own.map((line, n) => `${n + 1}. ${line}`).join("\n"))).toEqual(own);
});

test.each(["", "<think>1. First I", json({ name: "track", arguments: { id: 1 } }), "---\n42"])(
  "%j holds none",
  (reply) => {
    expect(questionsIn(reply)).toEqual([]);
  },
);
