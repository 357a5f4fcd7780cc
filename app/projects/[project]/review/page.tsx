export { QueuesScreen as default } from "@/components/review/queues/queues-screen";

export const metadata = { title: "Review" };
