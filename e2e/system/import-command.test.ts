import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { fixture } from "@/lib/testing/captures";
import { chatLog } from "../support/chat-log";
import { useServer } from "../support/client";
import { freePorts, launch } from "../support/launch";
import { TOOLMARK } from "../support/server";

const api = useServer();
const folder = mkdtempSync(path.join(tmpdir(), "toolmark-files-"));
afterAll(() => rmSync(folder, { recursive: true }));

writeFileSync(path.join(folder, "chats.jsonl"), chatLog(3));
writeFileSync(path.join(folder, "bad.jsonl"), `${chatLog(5, "Other")}{"messages": "none"}`);
writeFileSync(path.join(folder, "spans.json"), fixture("openinference-openai.traces.json"));

async function run(...args) {
  const command = launch([...TOOLMARK, "import", ...args], { TOOLMARK_URL: api.server().url }, folder);
  return { code: await command.exited, lines: command.output().trimEnd().split("\n") };
}

test("files are previewed, imported, and then found to be there", async () => {
  expect(await run("--preview", "chats.jsonl")).toEqual({
    code: 0,
    lines: ["chats.jsonl: would import 3 conversations (Chat log)"],
  });
  expect(await run("chats.jsonl", "spans.json", "chats.jsonl")).toEqual({
    code: 0,
    lines: [
      "chats.jsonl: imported 3 conversations (Chat log)",
      "spans.json: imported 6 spans, in 1 conversation (OTLP JSON)",
      "chats.jsonl: imported 0 conversations, 3 duplicates (Chat log)",
    ],
  });
  expect((await api.get("default", "/conversations")).total).toBe(4);
});

test("a bad file is named with its record and cause, brings nothing, and stops no other", async () => {
  const { code, lines } = await run("--project", "équipe/1", "bad.jsonl", "missing.json", ".", "chats.jsonl");
  expect(code).toBe(1);
  expect(lines).toEqual([
    expect.stringMatching(/bad\.jsonl: Record 6.*messages: Expected a list/),
    expect.stringContaining("missing.json: there is no such file"),
    expect.stringContaining(".: it is a folder"),
    expect.stringContaining("chats.jsonl: imported 3"),
  ]);
  expect((await api.get("équipe/1", "/conversations")).total).toBe(3);
});

test("standard input is a file", () => {
  const [node, cli] = TOOLMARK;
  const args = [cli, "import", "--url", api.server().url, "--project", "piped", "-"];
  const { status, stdout } = spawnSync(node, args, { input: chatLog(2), encoding: "utf8" });
  expect([status, stdout]).toEqual([0, "-: imported 2 conversations (Chat log)\n"]);
});

test("a server that is not running is named once", async () => {
  const [port] = await freePorts(1);
  expect(await run("--url", `127.0.0.1:${port}`, "chats.jsonl", "spans.json")).toEqual({
    code: 1,
    lines: [expect.stringContaining(`cannot reach Toolmark at http://127.0.0.1:${port}`)],
  });
});
