import type { ReactNode } from "react";
import { ConversationScreen } from "@/components/conversation/conversation-screen";

export const metadata = { title: "Conversation" };

export default async function ConversationPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <ConversationScreen key={id} id={id} />;
}
