import { type Answer, type Protocol, pieces } from "./protocol";

const head = ({ serial, model }: Answer, object: string) => ({ id: `chatcmpl-${serial}`, object, created: 1, model });
const finish = ({ calls }: Answer) => (calls ? "tool_calls" : "stop");
const usage = ({ usage: { input, output } }: Answer) => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
});

/** OpenAI's chat completions. */
export const chat: Protocol = {
  path: /\/chat\/completions$/,

  whole(answer) {
    const tool_calls = answer.calls?.map(({ id, name, input }) => ({
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    const message = { role: "assistant", content: answer.text ?? null, tool_calls };
    const choices = [{ index: 0, message, finish_reason: finish(answer) }];
    return { ...head(answer, "chat.completion"), choices, usage: usage(answer) };
  },

  streamed(answer) {
    const chunk = (delta: object, finish_reason: string | null = null) => ({
      ...head(answer, "chat.completion.chunk"),
      choices: [{ index: 0, delta, finish_reason }],
    });
    const calls = (answer.calls ?? []).flatMap(({ id, name, input }, index) => [
      { index, id, type: "function", function: { name, arguments: "" } },
      ...pieces(JSON.stringify(input)).map((piece) => ({ index, function: { arguments: piece } })),
    ]);
    return [
      chunk({ role: "assistant", content: answer.text ? "" : null }),
      ...pieces(answer.text).map((content) => chunk({ content })),
      ...calls.map((call) => chunk({ tool_calls: [call] })),
      chunk({}, finish(answer)),
      { ...chunk({}), choices: [], usage: usage(answer) },
      "[DONE]",
    ];
  },
};
