export { ConversationListProvider as default } from "@/components/conversations/list-context";
