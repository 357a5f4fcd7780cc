import protobuf from "protobufjs/minimal.js";
import { MAX_RECORD_SIZE, RECORD_TOO_LARGE } from "@/lib/files/limits";
import { badFile } from "@/lib/files/place";
import type { Spool } from "@/lib/files/spool";
import { type Block, openBlock } from "./otlp";

/** Field 1 of a request, which holds one resource. It is also a line feed. */
const RESOURCE_TAG = 0x0a;

/** The Collector's file exporter puts each request's length before it, in four bytes. */
const isLength = (byte: number | undefined): boolean => byte !== undefined && byte < 4;

export async function isProtobuf(file: Spool): Promise<boolean> {
  const head = await file.read(0, 4096);
  if (isLength(head[0])) return head[4] === RESOURCE_TAG;
  // Tags are control characters, which text does not have. A zero after the line feed is UTF-16.
  return head[0] === RESOURCE_TAG && head[1] !== 0 && head.some((byte) => byte === 0x12);
}

/** Each resource as a request of its own, with the offset at which it ends. Requests joined end to end are one. */
export async function* protobufResources(file: Spool): AsyncGenerator<{ request: Buffer; end: number }> {
  for (let at = 0, record = 1; at < file.size; record++) {
    if (isLength((await file.read(at, 1))[0])) at += 4;
    const head = await file.read(at, 6);
    if (head[0] !== RESOURCE_TAG || head.subarray(1).every((byte) => byte > 127)) {
      throw badFile(`It is not OTLP protobuf (byte ${at})`, { record });
    }
    const reader = new protobuf.Reader(head).skip(1);
    const size = reader.uint32() + reader.pos;
    if (at + size > file.size) throw badFile("The file is cut short: it ends in the middle of a resource", { record });
    if (size > MAX_RECORD_SIZE) throw badFile(RECORD_TOO_LARGE, { record });
    yield { request: await file.read(at, size), end: at + size };
    at += size;
  }
}

/** Nothing in the bytes names the signal, but a log record's times are not valid as the fields of a span. */
export function readProtobuf(request: Buffer): Block {
  try {
    return openBlock("spans", request);
  } catch (error) {
    try {
      return openBlock("logs", request);
    } catch {
      throw error;
    }
  }
}
