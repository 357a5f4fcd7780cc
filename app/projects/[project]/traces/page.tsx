export { TracesScreen as default } from "@/components/traces/traces-screen";

export const metadata = { title: "Traces" };
