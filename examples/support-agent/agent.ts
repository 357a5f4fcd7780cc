import { type Span, SpanKind, type SpanOptions, SpanStatusCode, trace } from "@opentelemetry/api";
import { AGENT_NAME, agentAttributes, requestAttributes, responseAttributes, toolAttributes } from "./attributes";
import { complete, type Endpoint, type Message, type Reply, type ToolCall } from "./model";
import type { Shop } from "./shop";
import { runTool, TOOL_DEFINITIONS } from "./tools";

const MAX_MODEL_CALLS = 8;
const tracer = trace.getTracer("support-agent");

export type Chat = { id: string; userId: string; endpoint: Endpoint; shop: Shop; messages: Message[] };

/** One turn, and one trace: calls the model and runs its tools until it has a reply for the customer. */
export function answer(chat: Chat, question: string): Promise<string> {
  return traced(`invoke_agent ${AGENT_NAME}`, { attributes: agentAttributes(chat.id, chat.userId) }, async () => {
    chat.messages.push({ role: "user", content: question });
    for (let count = 0; count < MAX_MODEL_CALLS; count++) {
      const reply = await callModel(chat);
      chat.messages.push(reply);
      if (!reply.tool_calls?.length) return reply.content ?? "";
      chat.messages.push(...(await Promise.all(reply.tool_calls.map((call) => callTool(chat.shop, call)))));
    }
    throw new Error(`The model had no reply after ${MAX_MODEL_CALLS} calls`);
  });
}

function callModel({ endpoint, messages }: Chat): Promise<Reply> {
  const attributes = requestAttributes(endpoint.model, messages, TOOL_DEFINITIONS);
  return traced(`chat ${endpoint.model}`, { kind: SpanKind.CLIENT, attributes }, async (span) => {
    const completion = await complete(endpoint, messages, TOOL_DEFINITIONS);
    span.setAttributes(responseAttributes(completion));
    return completion.choices[0].message;
  });
}

/** A tool's failure goes back to the model, which may recover from it. */
async function callTool(shop: Shop, call: ToolCall): Promise<Message> {
  const content = await traced(`execute_tool ${call.function.name}`, { attributes: toolAttributes(call) }, (span) => {
    const result = runTool(shop, call);
    span.setAttribute("gen_ai.tool.call.result", result);
    return result;
  }).catch((error: Error) => `Error: ${error.message}`);
  return { role: "tool", tool_call_id: call.id, content };
}

function traced<T>(name: string, options: SpanOptions, work: (span: Span) => T | Promise<T>): Promise<T> {
  return tracer.startActiveSpan(name, options, async (span) => {
    try {
      return await work(span);
    } catch (thrown) {
      const error = thrown as Error;
      span.recordException(error);
      span.setAttribute("error.type", error.name).setStatus({ code: SpanStatusCode.ERROR, message: error.message });
      throw error;
    } finally {
      span.end();
    }
  });
}
