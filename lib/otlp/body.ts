import type { Transform } from "node:stream";
import { createGunzip, createInflate, createInflateRaw } from "node:zlib";
import type { Reserve } from "./admission";
import { MAX_REQUEST_BYTES } from "./limits";
import { isRefusal, Refusal } from "./refusal";

export function tooLarge(): Refusal {
  const limit = `${MAX_REQUEST_BYTES / 1024 / 1024} MB`;
  return new Refusal("tooLarge", `A request may be ${limit} after decompression. Send smaller batches`);
}

/** Reads and decompresses a body, stopping at the first byte past the limit. `chunks` is left open for draining. */
export async function readBody(chunks: AsyncIterator<Uint8Array>, coding: string, reserve: Reserve): Promise<Buffer> {
  if (!["", "identity", "gzip", "x-gzip", "deflate"].includes(coding)) {
    throw new Refusal("unsupported", `Content-Encoding ${coding} is not supported. Use gzip, deflate or none`);
  }
  let reserved = 0;
  const growTo = (size: number): void => {
    if (size > MAX_REQUEST_BYTES) throw tooLarge();
    if (size > reserved) reserve(size - reserved);
    reserved = Math.max(reserved, size);
  };
  const sent = await collect(chunks, growTo, "The connection broke before the body ended");
  if (coding === "" || coding === "identity" || sent.length === 0) return sent;
  const stream = decompressor(coding, sent).end(sent);
  try {
    return await collect(stream[Symbol.asyncIterator](), growTo, `The body is not valid ${coding}`);
  } finally {
    stream.destroy();
  }
}

function decompressor(coding: string, body: Buffer): Transform {
  const options = { chunkSize: 256 * 1024 };
  if (coding !== "deflate") return createGunzip(options);
  // HTTP's deflate has a zlib header (RFC 9110, 8.4.1.2), which some clients leave out.
  const wrapped = body.length >= 2 && (body.readUInt8(0) & 15) === 8 && body.readUInt16BE(0) % 31 === 0;
  return wrapped ? createInflate(options) : createInflateRaw(options);
}

async function collect(chunks: AsyncIterator<Uint8Array>, growTo: (size: number) => void, fault: string) {
  const parts: Uint8Array[] = [];
  let size = 0;
  try {
    for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
      size += next.value.length;
      growTo(size);
      parts.push(next.value);
    }
  } catch (error) {
    throw isRefusal(error) ? error : new Refusal("invalid", `${fault}: ${(error as Error).message}`);
  }
  return Buffer.concat(parts, size);
}

/** Discards the rest of a refused body. Many clients read no reply until they have sent all of it. */
export async function drain(chunks: AsyncIterator<Uint8Array>): Promise<void> {
  try {
    for (let size = 0; size < 8 * MAX_REQUEST_BYTES; ) {
      const next = await chunks.next();
      if (next.done) return;
      size += next.value.length;
    }
    await chunks.return?.();
  } catch {
    // The client hung up, which ends the body too.
  }
}
