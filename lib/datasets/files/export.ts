import type { Prisma } from "@/lib/db/client";
import { CSV_START, csvLine } from "@/lib/files/csv-writer";
import { download } from "@/lib/files/download";
import { jsonLine } from "@/lib/files/json-lines";
import type { Dataset, Selection } from "../schema";
import { eachExample, selected } from "../store";
import { flatColumns } from "./flat";

async function* writeCsv(from: Prisma.Sql): AsyncGenerator<string> {
  const columns = await flatColumns(eachExample(from));
  yield CSV_START + csvLine(columns.map(({ header }) => header));
  for await (const example of eachExample(from)) yield csvLine(columns.map(({ cell }) => cell(example)));
}

async function* writeLines(from: Prisma.Sql): AsyncGenerator<string> {
  for await (const example of eachExample(from)) yield jsonLine(example);
}

/** Either file imports again as the same examples. */
export function exportDataset(dataset: Dataset, selection: Selection, format: "csv" | "jsonl"): Promise<Response> {
  const [type, write] = format === "csv" ? ["text/csv", writeCsv] : ["application/jsonl", writeLines];
  const name = `${dataset.name}-v${selection.version ?? dataset.version}.${format}`;
  return download(name, `${type}; charset=utf-8`, write(selected(dataset, selection)));
}
