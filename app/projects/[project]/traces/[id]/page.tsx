import type { ReactNode } from "react";
import { TraceScreen } from "@/components/traces/trace-screen";

export const metadata = { title: "Trace" };

export default async function TracePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <TraceScreen key={id} id={id} />;
}
