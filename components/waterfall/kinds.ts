import { Bot, Box, Circle, Database, type LucideIcon, ShieldCheck, Workflow, Wrench } from "lucide-react";
import type { SpanKind } from "@/lib/spans/schema";

/** `colour` sets the text colour; bars take it as `currentColor`. */
export const KINDS: Record<SpanKind, { label: string; icon: LucideIcon; colour: string }> = {
  agent: { label: "Agent", icon: Bot, colour: "text-kind-agent" },
  model: { label: "Model call", icon: Box, colour: "text-kind-model" },
  tool: { label: "Tool", icon: Wrench, colour: "text-kind-tool" },
  retrieval: { label: "Retrieval", icon: Database, colour: "text-kind-retrieval" },
  check: { label: "Check", icon: ShieldCheck, colour: "text-kind-check" },
  chain: { label: "Chain", icon: Workflow, colour: "text-kind-chain" },
  other: { label: "Span", icon: Circle, colour: "text-kind-other" },
};
