export { FailureModesScreen as default } from "@/components/review/failure-modes-screen";

export const metadata = { title: "Failure modes" };
