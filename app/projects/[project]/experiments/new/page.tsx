export { NewExperimentScreen as default } from "@/components/experiments/new-experiment-screen";

export const metadata = { title: "New experiment" };
