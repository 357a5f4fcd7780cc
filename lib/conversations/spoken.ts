import type { Step } from "./schema";

/** An agent that took over speaks for the assistant. One that a tool started shows only as that tool's result. */
export function spoken(steps: Step[]): Step[] {
  return steps.flatMap((step) => {
    if (step.superseded || step.kind === "side") return [];
    return step.kind === "agent" ? spoken(step.steps ?? []) : step;
  });
}

/** The steps of each model call. Only its first step has the usage, and parallel calls follow that one. */
export function modelCalls(steps: Step[]): [Step, ...Step[]][] {
  const calls: [Step, ...Step[]][] = [];
  for (const step of steps) {
    const current = calls.at(-1);
    const first = current?.[0];
    const follows = step.tool_call && !step.usage && !step.output_content;
    const together = first?.tool_call && first.usage && first.model_span?.span_id === step.model_span?.span_id;
    if (follows && together) current?.push(step);
    else calls.push([step]);
  }
  return calls;
}
