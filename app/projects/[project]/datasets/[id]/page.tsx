import type { ReactNode } from "react";
import { DatasetScreen } from "@/components/datasets/dataset-screen";

export const metadata = { title: "Dataset" };

export default async function DatasetPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <DatasetScreen key={id} id={id} />;
}
