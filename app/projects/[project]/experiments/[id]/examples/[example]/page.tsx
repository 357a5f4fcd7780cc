import type { ReactNode } from "react";
import { ExampleScreen } from "@/components/experiments/example-screen";

export const metadata = { title: "Side by side" };

export default async function ExamplePage({
  params,
}: {
  params: Promise<{ id: string; example: string }>;
}): Promise<ReactNode> {
  const { id, example } = await params;
  return <ExampleScreen key={example} id={id} example={example} />;
}
