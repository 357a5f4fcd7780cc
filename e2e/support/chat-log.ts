/** Scripted chats as JSON Lines. The odd ones call `refund`, and the even ones `lookup`. */
export function chatLog(count: number, reply = "Done."): string {
  const chat = (n: number) => ({
    messages: [
      { role: "user", content: `Request ${n}` },
      {
        role: "assistant",
        tool_calls: [{ id: "c", type: "function", function: { name: n % 2 ? "refund" : "lookup", arguments: "{}" } }],
      },
      { role: "tool", tool_call_id: "c", content: "ok" },
      { role: "assistant", content: reply },
    ],
  });
  return Array.from({ length: count }, (_, n) => `${JSON.stringify(chat(n))}\n`).join("");
}
