import type { ReactNode } from "react";
import { WorkScreen } from "@/components/review/work/work-screen";

export const metadata = { title: "Reviewing" };

export default async function WorkPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <WorkScreen key={id} id={id} />;
}
