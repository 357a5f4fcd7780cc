import { toolAttributes } from "@/examples/support-agent/attributes";
import type { ToolDefinition } from "@/examples/support-agent/model";
import { toolCall } from "@/examples/support-agent/scripted/completion";
import type { Ticket } from "@/examples/support-agent/shop";
import { MODELS, Thread, type Tokens } from "./models";
import { GUARDRAIL_PROMPT, TRIAGE_PROMPT } from "./prompts";
import type { Exchange } from "./script";
import { query } from "./services";
import type { VirtualSpan } from "./virtual-span";

export const READ_POLICY: ToolDefinition = {
  name: "read_policy",
  description: "Read the shop's policy on one kind of issue.",
  parameters: { type: "object", properties: { topic: { type: "string" } }, required: ["topic"] },
};

/** A guardrail: a model call of its own that screens the customer's message. */
export function screen(agent: VirtualSpan, { user, flag }: Exchange, tokens: Tokens): void {
  const thread = new Thread(MODELS.fast, GUARDRAIL_PROMPT, [], tokens);
  thread.messages.push({ role: "user", content: user });
  thread.say(agent, { content: JSON.stringify(flag ? { verdict: "flag", reason: flag } : { verdict: "allow" }) });
}

/** A sub-agent that runs inside the customer_support tool, with a tool of its own. */
export function triage(tool: VirtualSpan, ticket: Ticket, customerSaid: string, tokens: Tokens): void {
  const { issue_type, policy, reply_within_hours } = ticket;
  const named = { "gen_ai.agent.name": "Triage agent" };
  const thread = new Thread(MODELS.fast, TRIAGE_PROMPT, [READ_POLICY], tokens);
  thread.messages.push({ role: "user", content: `Issue: ${issue_type}\nThe customer wrote: ${customerSaid}` });

  const call = toolCall(`call_${tool.random.token(24)}`, READ_POLICY.name, { topic: issue_type });
  thread.say(tool, { tool_calls: [call] }).set(named);
  const result = JSON.stringify({ topic: issue_type, policy });
  const reading = tool.child(`execute_tool ${READ_POLICY.name}`, toolAttributes(call));
  query(reading, "SELECT policies", "SELECT text FROM policies WHERE topic = $1");
  reading.set({ "gen_ai.tool.call.result": result }).end();
  thread.messages.push({ role: "tool", tool_call_id: call.id, content: result });

  const priority = reply_within_hours < 24 ? "high" : "normal";
  const note = `Priority: ${priority}. The ${issue_type.replace("_", " ")} policy applies; answer within ${reply_within_hours} hours.`;
  thread.say(tool, { content: note }).set(named);
}
