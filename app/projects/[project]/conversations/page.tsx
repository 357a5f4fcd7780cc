export { ConversationsScreen as default } from "@/components/conversations/conversations-screen";

export const metadata = { title: "Conversations" };
