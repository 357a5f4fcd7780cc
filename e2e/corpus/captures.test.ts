import { describe, expect, test } from "vitest";
import { transcript } from "@/lib/testing/assembly";
import { useServer } from "../support/client";
import { settled } from "../support/server";
import { callsIn, corpusFile, corpusFolder } from "./corpus";

const api = useServer();
const TYPES = { json: "application/json", pb: "application/x-protobuf" };

describe.each(["short", "long"])("the %s captures", (length) => {
  const folder = `captures/${length}`;
  const files = corpusFolder(folder);
  const { captures, messages: script } = JSON.parse(corpusFile(`${folder}/expected.json`).toString());
  const cases = files.filter((file) => file.includes(".traces.")).map((file) => file.split(".traces."));

  test("all have a file", () => {
    expect(new Set(cases.map(([name]) => name))).toEqual(new Set(Object.keys(captures)));
  });

  test.each(cases)("%s in %s gives its conversation, sent or imported", async (name, extension) => {
    const [sent, imported] = ["sent", "imported"].map((way) => `${way} ${length} ${name} ${extension}`);
    for (const signal of ["traces", "logs"].filter((one) => files.includes(`${name}.${one}.${extension}`))) {
      const body = corpusFile(`${folder}/${name}.${signal}.${extension}`);
      const headers = { "content-type": TYPES[extension], "x-project-name": sent };
      const response = await api.post(body, headers, `${api.server().otlpHttpUrl}/v1/${signal}`);
      expect([response.status, await response.text()]).toEqual([200, extension === "json" ? "{}" : ""]);
      await api.upload(imported, body);
    }
    await settled(api.server().url);

    const conversations = await api.conversations(sent);
    const { session_id, span_count, trace_count, model_call_count } = captures[name];
    expect(conversations).toMatchObject([{ session_id, span_count, trace_count, model_call_count }]);
    const asked = (messages) => messages.filter(({ role }) => role === "user").map(({ content }) => content);
    expect(asked(conversations[0].messages)).toEqual(asked(script));
    expect(callsIn(conversations[0]).map((step) => step.tool_call.name)).toEqual(
      script.flatMap((message) => message.tool_calls ?? []).map((call) => call.name),
    );
    expect((await api.conversations(imported)).map(transcript)).toEqual(conversations.map(transcript));
  });
});
