import { type JsonRecord, jsonRecords } from "@/lib/files/json-records";
import { MAX_RECORD_SIZE, RECORD_TOO_LARGE } from "@/lib/files/limits";
import { badFile, type Place } from "@/lib/files/place";
import { afterRemarks } from "@/lib/files/remarks";
import type { Spool } from "@/lib/files/spool";
import { openText, startOf, type TextFile } from "@/lib/files/text";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json/exact";
import { listOf, objectOf } from "@/lib/json/fields";
import { isRefusal } from "@/lib/otlp/refusal";
import { BadRecord } from "./fields";
import { messagesKey, opened } from "./formats/conversation";
import { isFlatSpan, resourceOfFlatSpan } from "./formats/flat-spans";
import { type Block, holdsResources, readResource, requestLists, SIGNAL_LISTS } from "./formats/otlp";
import { isProtobuf, protobufResources, readProtobuf } from "./formats/protobuf";
import { looksLikeMessage } from "./transcript/messages";

/** One conversation, still as JSON, or one resource's telemetry. */
type Payload = { conversation: JsonObject; block?: undefined } | { block: Block; conversation?: undefined };
export type FileRecord = Payload & { format: string; place: Place; size: number };

/** A file whose format is known. Its records can be read any number of times. */
export type Source = {
  encoding: string;
  notes: Set<string>;
  size: number;
  bytesRead(): number;
  records(): AsyncGenerator<FileRecord>;
};

/** Runs a reader, and names the record in what it refuses. */
export function at<T>(place: Place, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadRecord) throw badFile(error.message, place);
    if (!isRefusal(error)) throw error;
    // The refusal is worded for a request, and here each resource is read as a request of its own.
    throw badFile(
      error.message.replace(/^resource\w+\[0\]\.|(?<=\. )Send .*/, "").replace(/^The body|^resource\w+\[0\]/, "It"),
      place,
    );
  }
}

export async function openSource(file: Spool): Promise<Source> {
  const { size } = file;
  if (await isProtobuf(file)) {
    let bytesRead = 0;
    async function* records(): AsyncGenerator<FileRecord> {
      let record = 0;
      for await (const { request, end } of protobufResources(file)) {
        const place = { record: ++record };
        bytesRead = end;
        yield { format: "OTLP protobuf", place, size: request.length, block: at(place, () => readProtobuf(request)) };
      }
    }
    return { encoding: "binary", notes: new Set(), size, bytesRead: () => bytesRead, records };
  }
  const text = await openText(file);
  const { start, whole } = await startOf(text, 1);
  const first = afterRemarks(start)[0];
  if (first === undefined && whole) throw badFile("The file is empty");
  if (first !== undefined && first !== "{" && first !== "[") {
    const opening = JSON.stringify(afterRemarks(start).slice(0, 40));
    throw badFile(`The file is not JSON, JSON Lines or OTLP protobuf. It begins ${opening}`);
  }
  const { encoding, notes } = text;
  return { encoding, notes, size, bytesRead: () => text.bytesRead, records: () => textRecords(text) };
}

const WRAPPERS = ["conversations", "data", "records", "items", "results", "rows", "examples", "runs", "spans"];

function unwraps(key: string, first: Json | undefined): boolean {
  if (holdsResources(key, first)) return true;
  // ShareGPT keeps the messages of one conversation under the same name.
  if (key === "conversations") return !looksLikeMessage(first);
  return WRAPPERS.includes(key) && (messagesKey(opened(objectOf(first))) !== undefined || isFlatSpan(objectOf(first)));
}

async function* textRecords(text: TextFile): AsyncGenerator<FileRecord> {
  // Messages that stand in a list, or on lines, of their own are one conversation.
  let loose: (JsonRecord & { value: Json[] }) | undefined;
  for await (const record of jsonRecords(text, unwraps)) {
    const { value, list, size } = record;
    const isLoose = looksLikeMessage(value) && messagesKey(objectOf(value)) === undefined;
    if (loose && !(isLoose && list?.index === loose.list?.index)) {
      yield* recordsIn(loose);
      loose = undefined;
    }
    if (!isLoose) {
      yield* recordsIn(record);
      continue;
    }
    loose ??= { ...record, value: [], size: 0 };
    loose.value.push(value);
    loose.size += size;
    if (loose.size > MAX_RECORD_SIZE) throw badFile(RECORD_TOO_LARGE, loose.place);
  }
  if (loose) yield* recordsIn(loose);
}

function* recordsIn({ value, place, size, list }: JsonRecord): Generator<FileRecord> {
  const resource = (format: string, signal: Block["signal"], item: Json, share = size): FileRecord => ({
    format,
    place,
    size: share,
    block: at(place, () => readResource(signal, item)),
  });
  const signal = SIGNAL_LISTS.get(list?.key ?? "");
  if (signal) return yield resource("OTLP JSON", signal, value);
  const record = Array.isArray(value) ? { messages: value } : value;
  if (!isJsonObject(record)) throw badFile("Expected an object, such as a conversation with its `messages`", place);

  const format = list?.key === "conversations" ? "Conversation JSON" : "Chat log";
  const lists = record.messages === undefined ? requestLists(record) : [];
  for (const [kind, items] of lists) {
    for (const item of items) yield resource("OTLP JSON", kind, item, size / items.length);
  }
  if (lists.length > 0) return;
  if (record.messages === undefined && isFlatSpan(record)) {
    yield resource("Spans as plain JSON", "spans", resourceOfFlatSpan(record));
  } else if (
    Array.isArray(record.conversations) &&
    !record.messages &&
    unwraps("conversations", record.conversations[0])
  ) {
    const items = listOf(record.conversations);
    const within = { index: 0, key: "conversations" };
    for (const item of items) yield* recordsIn({ value: item, place, size: size / items.length, list: within });
  } else yield { format, place, size, conversation: record };
}
