export { AgreementScreen as default } from "@/components/review/agreement/agreement-screen";

export const metadata = { title: "Agreement" };
