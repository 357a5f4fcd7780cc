export { SettleScreen as default } from "@/components/review/agreement/settle-screen";

export const metadata = { title: "Disagreements" };
