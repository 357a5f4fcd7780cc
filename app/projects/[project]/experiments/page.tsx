export { ExperimentsScreen as default } from "@/components/experiments/experiments-screen";

export const metadata = { title: "Experiments" };
