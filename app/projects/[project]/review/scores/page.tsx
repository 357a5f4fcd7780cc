export { ScoresScreen as default } from "@/components/review/scores-screen";

export const metadata = { title: "Scores" };
