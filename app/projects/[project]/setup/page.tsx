export { SetupScreen as default } from "@/components/setup/setup-screen";

export const metadata = { title: "Set up" };
