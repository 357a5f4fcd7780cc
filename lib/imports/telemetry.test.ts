import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { isApiError } from "@/lib/api/errors";
import { startAssembler } from "@/lib/conversations/assembler/worker";
import { stringifyJson } from "@/lib/json/exact";
import { findProject } from "@/lib/projects/store";
import { fixture, jsonFixture, singleSpans } from "@/lib/testing/captures";
import { useDatabase } from "@/lib/testing/database";
import { bytesOf, importInto, jsonLines, withFile } from "@/lib/testing/files";
import { conversationsIn } from "@/lib/testing/ingest";
import { exportRequest, modelSpan, say, span } from "@/lib/testing/spans";
import { checkSource } from "./check";
import { openSource } from "./records";

useDatabase();
let assembler: Awaited<ReturnType<typeof startAssembler>>;
beforeAll(async () => {
  assembler = await startAssembler();
});
afterAll(() => assembler.stop());

const traces = jsonFixture("otel-openai.traces.json");
const logs = jsonFixture("otel-openai.logs.json");
const [tracesPb, logsPb] = [fixture("otel-openai.traces.pb"), fixture("otel-openai.logs.pb")];
const both = jsonLines([traces, logs]);

/** What the conversations say, without the ids, which depend on the project. */
const said = async (project) =>
  JSON.parse(stringifyJson(await conversationsIn(project)), (key, value) =>
    /^(id|updated_at)$/.test(key) ? undefined : value,
  );

function prefixed(request) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(request.length);
  return Buffer.concat([length, request]);
}

const base64Ids = (text) =>
  text.replace(
    /("(?:trace|span|parentSpan)Id":")(\w+)/g,
    (_, key, hex) => key + Buffer.from(hex, "hex").toString("base64"),
  );

test("spans and their log records are a conversation when the import is answered, and come once", async () => {
  const spanCount = singleSpans(traces).length;
  const preview = await importInto("plain", both, { preview: true });
  expect([preview.conversations, await findProject("plain")]).toEqual([null, undefined]);
  const { imported, ...reply } = await importInto("plain", both);
  expect(imported).toBeGreaterThan(spanCount);
  expect(imported).toBe(preview.imported);
  const conversations = await conversationsIn("plain");
  expect(reply).toMatchObject({ duplicates: 0, unit: "record", conversations: conversations.length });
  expect(conversations[0].messages.find(({ role }) => role === "user").content).toBeTruthy();
  for (const preview of [true, false]) {
    expect(await importInto("plain", both, { preview })).toMatchObject({ imported: 0, duplicates: imported });
    expect(await importInto("plain", traces, { preview })).toMatchObject({ duplicates: spanCount, unit: "span" });
  }
});

test.each([
  ["the Collector's lines", jsonLines([logs, ...singleSpans(traces).map((one) => ({ resourceSpans: [one] })), logs])],
  ["an array with base64 ids", base64Ids(stringifyJson([traces, logs]))],
  [
    "Tempo's spelling",
    both.replace('"resourceSpans"', '"batches"').replaceAll('"scopeSpans"', '"instrumentationLibrarySpans"'),
  ],
  ["a reply of Tempo's API", jsonLines([{ trace: traces }, logs])],
  [
    "protobuf's field names",
    both.replace(/"[a-z]+(?:[A-Z][a-z]+)+":/g, (key) => key.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`)),
  ],
  ["protobuf", Buffer.concat([tracesPb, logsPb])],
  ["the Collector's protobuf, gzipped", gzipSync(Buffer.concat([logsPb, tracesPb].map(prefixed)))],
])("%s reads as the plain file does", async (name, content) => {
  await importInto("plain", both);
  await importInto(name, content);
  expect(await said(name)).toEqual(await said("plain"));
});

test("spans as Python's console exporter prints them", async () => {
  const attributes = {
    "openinference.span.kind": "LLM",
    "llm.token_count.prompt": 12,
    "input.value": JSON.stringify({ messages: [say.user("Hi")] }),
    "output.value": JSON.stringify(say.reply("Hello")),
  };
  const printed = {
    name: "chat",
    context: { trace_id: `0x${"ab".repeat(16)}`, span_id: `0x${"cd".repeat(8)}` },
    kind: "SpanKind.CLIENT",
    parent_id: null,
    start_time: "2026-03-01T09:00:00.000250Z",
    end_time: "2026-03-01T09:00:01.000750Z",
    status: { status_code: "OK" },
    attributes,
  };
  await importInto("console", JSON.stringify(printed, null, 4));
  expect(await conversationsIn("console")).toMatchObject([
    { duration_ms: 1000.5, input_tokens: 12, messages: [{ content: "Hi" }, { content: "Hello" }] },
  ]);
});

test("imports of one file at the same time count each span once", async () => {
  const spans = Array.from({ length: 20 }, (_, n) =>
    modelSpan({ trace: `t${n}`, id: "call", session: `s${n}`, history: [say.user("Hi")], reply: say.reply("Hello") }),
  );
  const [one, other] = await Promise.all([1, 2].map(() => importInto("race", exportRequest(spans))));
  expect([one.imported + other.imported, one.conversations, other.conversations]).toEqual([20, 20, 20]);
});

test("what is not kept is named", async () => {
  const appLogs = { resourceLogs: [{ scopeLogs: [{ logRecords: [{ body: { stringValue: "Started" } }] }] }] };
  const { imported, notes } = await importInto("other", jsonLines([appLogs, { resourceMetrics: [{}] }]));
  expect([imported, notes]).toEqual([0, [expect.stringContaining("Metrics"), expect.stringContaining("not GenAI")]]);
});

const withSpan = (fields) => jsonLines([traces, exportRequest([{ ...span({ trace: "t", id: "odd" }), ...fields }])]);

test.each([
  [withSpan({ traceId: "nonsense!" }), /^Record \d+ \(line 2\): In the span "odd", a trace id must be/],
  [withSpan({ endTimeUnixNano: "noon" }), /\(line 2\): scopeSpans\[0\]\.spans\[0\]\.endTimeUnixNano should be/],
  [jsonLines([traces, { messages: [] }]), /both conversations and OTLP/],
  [Buffer.concat([tracesPb, tracesPb.subarray(0, 300)]), /^Record \d+: The file is cut short/],
  ["id,note\n1,x", /not JSON, JSON Lines or OTLP protobuf/],
])("a bad file imports nothing (%#)", async (content, message) => {
  await expect(importInto("bad", content)).rejects.toThrow(message);
  expect(await findProject("bad")).toBeUndefined();
});

test("no damage to a file crashes the readers", async () => {
  const small = exportRequest([modelSpan({ trace: "t", id: "a", history: [say.user("Hi")] })]);
  const flat = [{ trace_id: "ab".repeat(16), span_id: "cd".repeat(8), start_time: 1, attributes: { a: [1.5, {}] } }];
  const chat = { conversations: [{ messages: [say.calls(["c", "find", "{}"]), say.result("c", "1")] }] };
  const files = fc.constantFrom(...[small, flat, chat, tracesPb, prefixed(logsPb)].map(bytesOf));
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"[]{},:0\\\n')));
  const run = { signal: new AbortController().signal, progress() {} };
  await fc.assert(
    fc.asyncProperty(
      files,
      fc.array(fc.tuple(fc.nat(), byte), { maxLength: 3 }),
      fc.option(fc.nat()),
      (file, edits, end) => {
        const bytes = Buffer.from(file);
        for (const [at, value] of edits) bytes[at % bytes.length] = value;
        const damaged = end !== null && end % 4 === 0 ? bytes.subarray(0, end % bytes.length) : bytes;
        return withFile(damaged, async (spooled) => checkSource(await openSource(spooled), run)).then(
          () => true,
          isApiError,
        );
      },
    ),
    { seed: 14, numRuns: 1000 },
  );
});
