import { filterSchema } from "@/lib/conversations/filter";
import { exportConversations } from "@/lib/exports/export";
import type { ExportFormat } from "@/lib/exports/schema";
import { type Spool, spool } from "@/lib/files/spool";
import { importFile } from "@/lib/imports/import";
import type { Run } from "@/lib/imports/run";
import type { Import } from "@/lib/imports/schema";
import { stringifyJson } from "@/lib/json/exact";
import { projectNamed } from "./ingest";

/** Bytes as they are, text in UTF-8, and anything else as JSON. */
export type FileContent = Uint8Array | string | object;

export function bytesOf(content: FileContent): Uint8Array {
  if (content instanceof Uint8Array) return content;
  return Buffer.from(typeof content === "string" ? content : stringifyJson(content));
}

export function jsonLines(records: unknown[]): string {
  return records.map((record) => `${stringifyJson(record)}\n`).join("");
}

export async function withFile<T>(content: FileContent, use: (file: Spool) => Promise<T>): Promise<T> {
  const file = await spool([bytesOf(content)]);
  return use(file).finally(() => file.close());
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** A file of spans resolves only while an assembler is running. */
export function importInto(project: string, content: FileContent, options: Partial<Run> = {}): Promise<Import> {
  const run = { project, preview: false, signal: new AbortController().signal, progress() {}, ...options };
  return withFile(content, (file) => importFile(file, run));
}

export async function exportFrom(project: string, format: ExportFormat = "json", filter: object = {}): Promise<string> {
  return (await exportConversations(await projectNamed(project), filterSchema.parse(filter), format)).text();
}
