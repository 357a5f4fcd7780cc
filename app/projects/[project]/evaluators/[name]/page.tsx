export { EvaluatorScreen as default } from "@/components/evaluators/evaluator-screen";

export const metadata = { title: "Evaluator" };
