export { DatasetsScreen as default } from "@/components/datasets/datasets-screen";

export const metadata = { title: "Datasets" };
