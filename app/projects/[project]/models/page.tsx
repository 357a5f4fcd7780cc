export { ModelsScreen as default } from "@/components/models/models-screen";

export const metadata = { title: "Models" };
