export { PromptScreen as default } from "@/components/prompts/prompt-screen";

export const metadata = { title: "Prompt" };
