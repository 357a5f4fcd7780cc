export { PlaygroundScreen as default } from "@/components/playground/playground-screen";

export const metadata = { title: "Playground" };
