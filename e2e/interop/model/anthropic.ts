import { type Answer, type Protocol, pieces } from "./protocol";

function whole({ serial, model, text, calls, usage }: Answer) {
  const uses = (calls ?? []).map(({ id, name, input }) => ({ type: "tool_use", id, name, input }));
  return {
    id: `msg_${serial}`,
    type: "message",
    role: "assistant",
    model,
    content: [...(text ? [{ type: "text", text }] : []), ...uses],
    stop_reason: calls ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  };
}

function eventsOf(block: ReturnType<typeof whole>["content"][number], index: number): object[] {
  const deltas =
    "text" in block
      ? pieces(block.text).map((text) => ({ type: "text_delta", text }))
      : pieces(JSON.stringify(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json }));
  return [
    {
      type: "content_block_start",
      index,
      content_block: { ...block, ...("text" in block ? { text: "" } : { input: {} }) },
    },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  path: /\/v1\/messages$/,
  whole,
  streamed(answer) {
    const { content, stop_reason, usage, ...head } = whole(answer);
    return [
      {
        type: "message_start",
        message: { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
      },
      ...content.flatMap(eventsOf),
      {
        type: "message_delta",
        delta: { stop_reason, stop_sequence: null },
        usage: { output_tokens: usage.output_tokens },
      },
      { type: "message_stop" },
    ];
  },
};
