import type { Json, JsonObject } from "@/lib/json/exact";

export type Call = { id: string; name: string; input: JsonObject; result?: Json; error?: string; inside?: Reply[] };
export type Reply = { text?: string; calls?: Call[] };
export type Turn = { user: string; replies: Reply[] };

export const SYSTEM = "You are the support agent of Fernway Bikes, a made-up shop. Keep your answers short.";
export const USER_ID = "customer-7";
export const FAILURE = "The warehouse did not answer";

const lookUp = (id: string, order_id: string, status: string): Call => ({
  id,
  name: "lookup_order",
  input: { order_id },
  result: { order_id, status },
});
const cancel = { id: "call_1", name: "cancel_order", input: { order_id: "FB-102" } };

/**
 * What trips a reader up: text beside calls, one tool called twice at once, a tool that throws, and a user who repeats
 * a message and gets the very same call again, id included.
 */
export const SUPPORT: Turn[] = [
  {
    user: "Hej! Where are FB-101 and FB-102? I need them in Malmö 🚲",
    replies: [
      {
        text: "Let me look both up.",
        calls: [lookUp("call_1", "FB-101", "shipped"), lookUp("call_2", "FB-102", "delayed")],
      },
      { text: "FB-101 has shipped, but FB-102 is delayed." },
    ],
  },
  {
    user: "Please cancel the late one.",
    replies: [{ calls: [{ ...cancel, error: FAILURE }] }, { text: "That did not work. Ask me again in a moment." }],
  },
  {
    user: "Please cancel the late one.",
    replies: [
      { text: "Trying again.", calls: [{ ...cancel, result: "Cancelled FB-102" }] },
      { text: "FB-102 is cancelled, and €84.50 will be refunded." },
    ],
  },
];

const billing = (id: string, text: string): Reply[] => [
  { calls: [{ id, name: "refund_status", input: { order_id: "FB-102" }, result: { days_left: 3 } }] },
  { text },
];

/** The billing agent is used as a tool. Each framework has its own name for that tool's argument. */
export function delegation(argument: string): Turn {
  const result = "The refund is paid in 3 days.";
  const input = { [argument]: "When is the refund for FB-102 paid?" };
  return {
    user: "When do I get my money?",
    replies: [
      { calls: [{ id: "call_1", name: "billing", input, result, inside: billing("call_1", result) }] },
      { text: "Billing says three days." },
    ],
  };
}

/** The billing agent takes over the conversation. */
export function handoff(transfer: Omit<Call, "id">): Turn {
  return {
    user: "Can I talk to billing myself?",
    replies: [{ calls: [{ id: "call_1", ...transfer }] }, ...billing("call_2", "Billing here: it is on its way.")],
  };
}

export const THANKS: Turn = { user: "Thanks!", replies: [{ text: "You are welcome." }] };

/** Long enough that a history flattened into attributes passes OpenTelemetry's default limit of 128. */
export const LONG: Turn[] = Array.from({ length: 15 }, (_, index) => ({
  user: `And FB-${200 + index}?`,
  replies: [
    { calls: [lookUp(`call_${index}`, `FB-${200 + index}`, "delayed")] },
    { text: `FB-${200 + index} is delayed.` },
  ],
}));

/** The replies in the order in which the model is asked for them. */
export function repliesOf(turns: Pick<Turn, "replies">[]): Reply[] {
  const inside = ({ calls = [] }: Reply): Reply[] => repliesOf(calls.map((call) => ({ replies: call.inside ?? [] })));
  return turns.flatMap(({ replies }) => replies.flatMap((reply) => [reply, ...inside(reply)]));
}

/** The scripted token counts of a conversation's nth model call. */
export function usageAt(index: number) {
  return { input: 101 + 43 * index, output: 11 + 3 * index };
}
