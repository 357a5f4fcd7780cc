import { type Answer, type Protocol, pieces } from "./protocol";

const textPart = (text: string) => ({ type: "output_text", text, annotations: [], logprobs: [] });

function itemsOf({ serial, text, calls = [] }: Answer) {
  const status = "completed";
  return [
    ...(text ? [{ type: "message", id: `msg_${serial}`, status, role: "assistant", content: [textPart(text)] }] : []),
    ...calls.map(({ id, name, input }, index) => ({
      type: "function_call",
      id: `fc_${serial}_${index}`,
      status,
      call_id: id,
      name,
      arguments: JSON.stringify(input),
    })),
  ];
}

function whole(answer: Answer) {
  const { input, output } = answer.usage;
  return {
    id: `resp_${answer.serial}`,
    object: "response",
    created_at: 1,
    status: "completed",
    model: answer.model,
    instructions: answer.request.instructions ?? null,
    tools: answer.request.tools ?? [],
    tool_choice: "auto",
    parallel_tool_calls: true,
    output: itemsOf(answer),
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + output,
    },
  };
}

function eventsOf(item: ReturnType<typeof itemsOf>[number], output_index: number): object[] {
  const at = { item_id: item.id, output_index };
  const added = (empty: object) => ({
    type: "response.output_item.added",
    output_index,
    item: { ...item, status: "in_progress", ...empty },
  });
  const done = { type: "response.output_item.done", output_index, item };
  if ("arguments" in item) {
    return [
      added({ arguments: "" }),
      ...pieces(item.arguments).map((delta) => ({ type: "response.function_call_arguments.delta", ...at, delta })),
      { type: "response.function_call_arguments.done", ...at, name: item.name, arguments: item.arguments },
      done,
    ];
  }
  const [part] = item.content;
  const inPart = { ...at, content_index: 0 };
  return [
    added({ content: [] }),
    { type: "response.content_part.added", ...inPart, part: textPart("") },
    ...pieces(part.text).map((delta) => ({ type: "response.output_text.delta", ...inPart, delta, logprobs: [] })),
    { type: "response.output_text.done", ...inPart, text: part.text, logprobs: [] },
    { type: "response.content_part.done", ...inPart, part },
    done,
  ];
}

/** OpenAI's Responses API. */
export const responses: Protocol = {
  path: /\/responses$/,
  whole,
  streamed(answer) {
    const response = whole(answer);
    return [
      { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
      ...response.output.flatMap(eventsOf),
      { type: "response.completed", response },
    ].map((event, sequence_number) => ({ ...event, sequence_number }));
  },
};
