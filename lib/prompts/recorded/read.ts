import { findProvider } from "@pydantic/genai-prices";
import { ApiError, found } from "@/lib/api/errors";
import { allSteps } from "@/lib/conversations/content";
import { getConversation } from "@/lib/conversations/queries/read";
import { readWhole, type Whole } from "@/lib/conversations/queries/whole";
import type { Message, Step, Tool } from "@/lib/conversations/schema";
import { schemaOf } from "@/lib/exports/openai";
import type { Turn } from "@/lib/messages/turn";
import { listConnections } from "@/lib/models/connections";
import type { Project } from "@/lib/projects/schema";
import { readSpanDetail } from "@/lib/spans/queries/detail";
import { findTrace } from "@/lib/spans/queries/traces";
import { lacksCalls, sendable } from "./messages";
import { rebuildCall } from "./rebuild";
import type { RecordedCall, RecordedQuery } from "./schema";

type Place = { whole: Whole; message: Message; step: Step };

async function findStep(project: Project, id: string, fits: (step: Step) => boolean): Promise<Place | undefined> {
  for await (const whole of readWhole([await getConversation(project, id)])) {
    for (const message of whole.messages) {
      const step = allSteps(message.steps).find(fits);
      if (step) return { whole, message, step };
    }
  }
  return undefined;
}

async function locate(project: Project, query: RecordedQuery): Promise<Place | undefined> {
  const { conversation_id, step_id, trace_id, span_id } = query;
  if (conversation_id && step_id) {
    return found(
      await findStep(project, conversation_id, ({ id }) => id === step_id),
      `step ${step_id} in this conversation`,
    );
  }
  if (!trace_id || !span_id) throw new ApiError(400, "Give trace_id and span_id, or conversation_id and step_id");
  const conversation = (await findTrace(project, trace_id))?.conversation_id;
  return conversation
    ? findStep(project, conversation, ({ model_span }) => model_span?.span_id === span_id)
    : undefined;
}

function agentTools({ whole: { agents }, step }: Place): Tool[] {
  const agent = agents.find(({ name }) => name === step.agent_name) ?? agents[0];
  return step.kind === "side" ? [] : Object.values(agent?.tools ?? {});
}

/** A conversation shows its system prompt once, and a span has the one of its own call. */
function withSystemOf(recorded: Turn[], rebuilt: Turn[]): Turn[] {
  const system = recorded.filter(({ role }) => role === "system");
  return system.length > 0 ? [...system, ...rebuilt.filter(({ role }) => role !== "system")] : rebuilt;
}

async function modelNamed(project: Project, name: string): Promise<string | null> {
  const connections = await listConnections(project);
  if (connections.some((connection) => name.startsWith(`${connection.name}/`))) return name;
  const maker = findProvider({ modelId: name })?.id;
  const connection =
    connections.find(({ prices }) => prices.some(({ model }) => model === name)) ??
    connections.find(({ provider }) => provider === maker);
  return connection ? `${connection.name}/${name}` : null;
}

/** A model call, ready to be sent again. Its span is the better witness, and its conversation fills the gaps. */
export async function readRecordedCall(project: Project, query: RecordedQuery): Promise<RecordedCall> {
  const place = await locate(project, query);
  const { trace_id, span_id } = place ? (place.step.model_span ?? {}) : query;
  const span = trace_id && span_id ? await readSpanDetail(project, trace_id, span_id) : undefined;
  const seen = place ? span?.model_call : found(span?.model_call, `model call ${span_id} in this trace`);
  const recorded = seen?.input ?? [];
  const usable = recorded.length > 0 && !lacksCalls(recorded);
  const rebuilt = place && !usable ? rebuildCall(place.whole.messages, place.message, place.step) : undefined;
  const input = rebuilt ? withSystemOf(recorded, rebuilt.input) : recorded;
  const { messages, notes } = sendable(input);
  const tools = place && !seen?.tools.length ? agentTools(place) : (seen?.tools ?? []);
  if (messages.length === 0) notes.unshift("What the model saw was not recorded.");
  else if (rebuilt) notes.unshift("No span has this call's whole input, so it is rebuilt from the conversation.");
  else if (tools.length > 0 && !seen?.tools.length) notes.push("The span records no tools, so these are its agent's.");
  const output = seen?.output ?? rebuilt?.output;
  const called = [output, ...input].some((turn) => turn?.role === "assistant" && turn.calls.length > 0);
  if (called && tools.length === 0) notes.push("The definitions of its tools were not recorded.");
  const model_name = span?.model ?? place?.step.model_name ?? null;
  return {
    model_name,
    model: model_name && (await modelNamed(project, model_name)),
    messages,
    tools: tools.map((tool) => ({ ...tool, parameters: schemaOf(tool.parameters) })),
    settings: seen?.settings ?? {},
    reply: (output && sendable([output]).messages[0]) ?? null,
    notes,
  };
}
