export { PromptsScreen as default } from "@/components/prompts/prompts-screen";

export const metadata = { title: "Prompts" };
