import fc from "fast-check";
import { expect, test } from "vitest";
import { digestSpan } from "@/lib/dialects/digest";
import { stringifyJson } from "@/lib/json/exact";
import { fixture, jsonFixture } from "@/lib/testing/captures";
import { checkRequest } from "./check";
import { openRequest } from "./envelope";
import { protobufFromJson, protobufFromJsonText } from "./from-json";
import { isRefusal } from "./refusal";
import { readSpan } from "./span";
import { decodeText, encodeText } from "./text";
import { jsonFromProtobuf } from "./to-json";

const sent = fixture("openinference-openai.traces.pb");

/** Reads a request as far as ingest and export do. Only a refusal may stop it. */
function readOrRefuse(toBytes) {
  try {
    const bytes = toBytes();
    checkRequest("TracesRequest", bytes);
    stringifyJson(jsonFromProtobuf("TracesRequest", bytes));
    return openRequest(bytes).every((envelope) => digestSpan(readSpan(envelope)).unreadable === undefined);
  } catch (error) {
    if (isRefusal(error)) return !error.retryable;
    throw error;
  }
}

test("an exporter's protobuf and the same request as JSON read alike", () => {
  const digests = (bytes) => openRequest(bytes).map((envelope) => digestSpan(readSpan(envelope), true));
  const json = jsonFixture("openinference-openai.traces.json");
  expect(digests(protobufFromJson("TracesRequest", json))).toEqual(digests(sent));
  expect(jsonFromProtobuf("TracesRequest", sent)).toMatchObject(json);
});

test("any text survives encoding, half surrogate pairs included", () => {
  const unit = fc.oneof(
    fc.integer({ min: 0, max: 0xffff }),
    fc.integer({ min: 0xd7f0, max: 0xe00f }),
    fc.constant(0xfffd),
  );
  const texts = fc.array(unit).map((units) => String.fromCharCode(...units));
  fc.assert(
    fc.property(texts, (text) => decodeText(encodeText(text)) === text),
    { seed: 4, numRuns: 1000 },
  );
});

test("damaged protobuf is read or refused, and never crashes a reader", () => {
  const small = protobufFromJson("TracesRequest", jsonFixture("vercel-ai-v7.traces.json")).subarray(0);
  const edits = fc.array(fc.tuple(fc.oneof(fc.nat(400), fc.nat(small.length - 1)), fc.nat(255)), { maxLength: 4 });
  fc.assert(
    fc.property(edits, fc.option(fc.nat(small.length), { freq: 2 }), (changes, length) => {
      const bytes = Buffer.from(small);
      for (const [at, byte] of changes) bytes[at] = byte;
      return readOrRefuse(() => bytes.subarray(0, length ?? undefined));
    }),
    { seed: 5, numRuns: 300 },
  );
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 30 }), (bytes) => readOrRefuse(() => Buffer.from(bytes))),
    { seed: 6, numRuns: 2000 },
  );
});

test("JSON with any value in any field is read or refused", () => {
  const fields = ["traceId", "name", "kind", "startTimeUnixNano", "attributes", "events", "links", "status", "flags"];
  const kinds = ["stringValue", "intValue", "doubleValue", "boolValue", "bytesValue", "arrayValue", "kvlistValue"];
  const value = fc.dictionary(fc.constantFrom(...kinds), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 1 });
  const spans = fc.oneof(
    fc.dictionary(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 }),
    value.map((one) => ({ attributes: [{ key: "k", value: one }] })),
  );
  fc.assert(
    fc.property(spans, (one) => {
      const body = Buffer.from(JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [one] }] }] }));
      return readOrRefuse(() => protobufFromJsonText("TracesRequest", body));
    }),
    { seed: 7, numRuns: 1500 },
  );
});
