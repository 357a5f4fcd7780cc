export { RubricsScreen as default } from "@/components/review/rubrics-screen";

export const metadata = { title: "Rubrics" };
