export { EvaluatorsScreen as default } from "@/components/evaluators/evaluators-screen";

export const metadata = { title: "Evaluators" };
