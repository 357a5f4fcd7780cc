import { listOf, objectOf } from "@/lib/json/fields";
import { readTools } from "@/lib/messages/tools";
import type { Span } from "@/lib/otlp/span";
import type { Dialect, ModelReading } from "./dialect";
import { genAiModel, genAiTool, genAiWrapper } from "./genai";
import { readMessageEvents } from "./genai-events";

/** Pydantic AI, with Logfire or without. Its older formats keep messages and arguments under names of their own. */
export const pydanticAi: Dialect = {
  read(span) {
    const { attributes } = span;
    if (span.scope.name !== "pydantic-ai") return undefined;
    if (attributes.has("gen_ai.tool.name")) {
      const tool = genAiTool(span);
      const input = tool.input ?? attributes.text("tool_arguments");
      return { ...tool, input, output: tool.output ?? attributes.text("tool_response") };
    }
    if (attributes.text("gen_ai.operation.name") === "chat") {
      return { ...readModel(span), captureHint: "Leave `include_content` on in its instrumentation settings" };
    }
    const name = attributes.label("gen_ai.agent.name", "agent_name");
    if (name === undefined || span.name.startsWith("running ")) return { kind: "chain" };
    const input = attributes.text("pydantic_ai.all_messages", "all_messages_events");
    return { ...genAiWrapper(attributes, "agent"), name, input, output: attributes.text("final_result") };
  },
};

function readModel(span: Span): ModelReading {
  const current = genAiModel(span);
  const events = listOf(span.attributes.json("events")).map(objectOf);
  const older = readMessageEvents(events.map((body) => ({ name: String(body["event.name"]), body })));
  const offered = objectOf(span.attributes.json("model_request_parameters")).function_tools;
  return {
    ...current,
    ...(events.length > 0 ? older : {}),
    tools: current.tools.length > 0 ? current.tools : readTools(offered),
  };
}
