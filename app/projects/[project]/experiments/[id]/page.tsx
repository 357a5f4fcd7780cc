import type { ReactNode } from "react";
import { ExperimentScreen } from "@/components/experiments/experiment-screen";

export const metadata = { title: "Experiment" };

export default async function ExperimentPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <ExperimentScreen key={id} id={id} />;
}
