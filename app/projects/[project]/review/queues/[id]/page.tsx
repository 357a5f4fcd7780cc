import type { ReactNode } from "react";
import { QueueScreen } from "@/components/review/queues/queue-screen";

export const metadata = { title: "Queue" };

export default async function QueuePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <QueueScreen key={id} id={id} />;
}
