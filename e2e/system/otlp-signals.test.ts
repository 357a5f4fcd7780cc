import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { transcript } from "@/lib/testing/assembly";
import { fixture } from "@/lib/testing/captures";
import { useServer } from "../support/client";
import { grpcExport, PROTOBUF } from "../support/otlp";
import { settled } from "../support/server";

const api = useServer();

const [traces, logs] = ["traces", "logs"].map((signal) => fixture(`otel-openai.${signal}.pb`));

test("logs join their spans in either order, over HTTP and gRPC, and await them without being pending", async () => {
  const send = async (project, signal, body) => {
    await api.post(body, { ...PROTOBUF, "x-project-name": project }, `${api.server().url}/v1/${signal}`);
    await settled(api.server().url);
  };
  await send("logs first", "logs", logs);
  expect((await api.get("logs first")).data).toMatchObject({ span_count: 0, trace_count: 0, conversation_count: 0 });
  await send("logs first", "traces", traces);
  await send("logs first", "logs", logs);
  const [conversation, ...others] = await api.conversations("logs first");
  expect([conversation.message_count, conversation.tool_call_count, others]).toEqual([7, 4, []]);

  const known = async () =>
    (await (await fetch(`${api.server().url}/api/v1/projects`)).json()).data.map(({ name }) => name);
  const before = await known();
  await grpcExport(api.server(), traces);
  await settled(api.server().url);
  await grpcExport(api.server(), logs, "logs.v1.LogsService");
  await settled(api.server().url);
  const project = (await known()).find((name) => !before.includes(name));
  expect((await api.conversations(project)).map(transcript)).toEqual([transcript(conversation)]);
});

test("a GenAI record that names no span is a partial success, and other logs are only acknowledged", async () => {
  const logRecords = [
    { eventName: "gen_ai.choice" },
    { body: { stringValue: "Started" }, severityNumber: "SEVERITY_NUMBER_INFO" },
  ];
  const reply = await api.post(
    JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] }),
    {},
    `${api.server().otlpHttpUrl}/v1/logs`,
  );
  expect(await reply.json()).toEqual({
    partialSuccess: { rejectedLogRecords: "1", errorMessage: expect.stringContaining("names no span") },
  });
});

test("metrics get a plain success", async () => {
  for (const port of ["url", "otlpHttpUrl"]) {
    const reply = await api.post('{"resourceMetrics":[{}]}', {}, `${api.server()[port]}/v1/metrics`);
    expect([reply.status, await reply.text()]).toEqual([200, "{}"]);
  }
  expect(await grpcExport(api.server(), Buffer.of(0x0a, 0), "metrics.v1.MetricsService")).toEqual({});
});

test.each(["url", "otlpHttpUrl"])("Langfuse's path takes traces at %s, whatever its keys", async (port) => {
  const headers = {
    authorization: "Basic cGs6c2s=",
    "content-encoding": "gzip",
    "x-project-name": `langfuse ${port}`,
  };
  await api.post(
    gzipSync(fixture("langfuse-manual.traces.json")),
    headers,
    `${api.server()[port]}/api/public/otel/v1/traces`,
  );
  expect((await api.get(`langfuse ${port}`)).data.span_count).toBe(13);
});
