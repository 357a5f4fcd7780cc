import { deflateRawSync, inflateRawSync } from "node:zlib";
import { parseStored } from "./row";

// Messages are the largest thing derived from spans, and most are too short for Postgres to compress.
const PLAIN = 0;
const DEFLATE = 1;

/** The keys that every message repeats. Stored data depends on these exact bytes: a new dictionary is a new codec. */
const dictionary = Buffer.from(
  '{"agents":[{"name":"","tools":{"description":"","parameters":{"type":"object","properties":{"type":"string"},' +
    '"required":["notices":[]}"role":"user","sequence_number":,"content":"","steps":[],"tool_error":"","thinking":"' +
    '"tool_call":{"id":"call_","name":"","arguments":{"},"tool_result":{"},"tool_span":{"trace_id":"' +
    '"usage":{"input_tokens":,"output_tokens":,"cached_tokens":,"reasoning_tokens":},"cost":0.00"output_content":"' +
    '{"id":"","role":"assistant","sequence_number":,"content":"","steps":[{"id":"","step_order":0,"model_name":"' +
    '","agent_name":"","model_span":{"trace_id":"","span_id":"","started_at":"20Z","duration_ms":}}],"span":{"trace_id":"',
);

/** JSON text as a codec byte and its bytes. */
export function packBody(json: string): Buffer {
  const raw = Buffer.from(json);
  if (raw.length < 400) return Buffer.concat([Buffer.of(PLAIN), raw]);
  // Small tables, since setting them up is most of the cost for a message.
  const options = { dictionary, level: 3, memLevel: 5, windowBits: raw.length < 7000 ? 13 : 15, chunkSize: 4000 };
  return Buffer.concat([Buffer.of(DEFLATE), deflateRawSync(raw, options)]);
}

export function unpackBody<T>(stored: Uint8Array): T {
  const bytes = Buffer.from(stored.buffer, stored.byteOffset + 1, stored.length - 1);
  if (stored[0] !== PLAIN && stored[0] !== DEFLATE) throw new Error(`A message uses the unknown codec ${stored[0]}`);
  return parseStored<T>((stored[0] === PLAIN ? bytes : inflateRawSync(bytes, { dictionary })).toString());
}
