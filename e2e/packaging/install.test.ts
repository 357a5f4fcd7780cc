import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { VERSION } from "@/lib/config/version";
import { launch } from "../support/launch";
import { settled, startServer } from "../support/server";

const root = mkdtempSync(path.join(tmpdir(), "toolmark-packaging-"));
const repository = path.join(root, "repository");
const tarball = path.join(root, `toolmark-${VERSION}.tgz`);

/** As from a user's shell: npm hands its own settings and the checkout's programs down to the scripts that it runs. */
const SHELL = {
  ...Object.fromEntries(
    Object.keys(process.env).flatMap((name) =>
      /^npm_(?!config_(registry|cache)$)/.test(name) ? [[name, undefined]] : [],
    ),
  ),
  PATH: process.env.PATH?.split(path.delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(path.delimiter),
  npm_config_prefer_offline: "true",
};

async function run(cwd: string, ...command: string[]) {
  const { exited, output } = launch(command, SHELL, cwd);
  expect(await exited, output()).toBe(0);
  return output();
}

async function serve(cwd: string, ...command: string[]) {
  const dataDir = mkdtempSync(path.join(root, "data-"));
  const server = await startServer({ command, cwd, dataDir, env: SHELL });
  onTestFinished(server.kill);
  return server;
}

/** A traced model call goes in, and comes out as a conversation on a page whose files all load. */
async function expectMainJob(server: Awaited<ReturnType<typeof serve>>) {
  const attributes = Object.entries({
    "openinference.span.kind": "LLM",
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": "Where is my order?",
    "llm.output_messages.0.message.role": "assistant",
    "llm.output_messages.0.message.content": "It ships today.",
  }).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  const times = { startTimeUnixNano: `${Date.now()}000000`, endTimeUnixNano: `${Date.now() + 5}000000` };
  const span = { traceId: "ab".repeat(16), spanId: "cd".repeat(8), name: "chat", ...times, attributes };
  await fetch(`${server.otlpHttpUrl}/v1/traces`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }),
  });
  await settled(server.url);

  const conversations = `${server.url}/api/v1/projects/default/conversations`;
  const [{ id }] = (await (await fetch(conversations)).json()).data;
  const { messages } = (await (await fetch(`${conversations}/${id}`)).json()).data;
  expect(messages).toMatchObject([{ content: "Where is my order?" }, { content: "It ships today." }]);

  const page = await fetch(server.url);
  const files = new Set((await page.text()).match(/\/_next\/static\/[^"\\]+/g));
  expect([page.status, files.size > 0]).toEqual([200, true]);
  for (const file of files) expect((await fetch(server.url + file, { method: "HEAD" })).status, file).toBe(200);
  expect(await server.stop()).toBe(0);
}

// The repository holds the files of the work tree, so that a change can be tried before it is committed.
beforeAll(async () => {
  const files = (await run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0");
  for (const file of files.filter((name) => existsSync(name))) cpSync(file, path.join(repository, file));
  await run(repository, "git", "init", "--quiet");
  await run(repository, "git", "add", "--all");
  await run(
    repository,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "-qm",
    "Copy",
  );
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

describe("Toolmark does its main job", { timeout: 900_000 }, () => {
  it("in a fresh clone, where two starts at once build once", async () => {
    const clone = path.join(root, "clone");
    await run(root, "git", "clone", "--quiet", repository, clone);
    const servers = await Promise.all([serve(clone, "npm", "start"), serve(clone, "npm", "start")]);
    expect(servers.filter((server) => server.output().includes("Building Toolmark"))).toHaveLength(1);
    for (const server of servers) await expectMainJob(server);
    expect(await run(clone, "git", "status", "--porcelain")).toBe("");
    await run(clone, "npm", "pack", "--pack-destination", root);
    rmSync(clone, { recursive: true });
  });

  it.each([
    ["a tarball", "locally"],
    ["a tarball", "globally"],
    // npm builds a git URL from nothing each time, so only the scope that has a trap of its own is tried.
    ["a git URL", "globally"],
  ])("installed from %s %s", async (source, scope) => {
    if (source === "a tarball" && !existsSync(tarball)) await run(".", "npm", "pack", "--pack-destination", root);
    const from = source === "a tarball" ? tarball : `git+${pathToFileURL(repository)}`;
    const home = mkdtempSync(path.join(root, "a user-"));
    onTestFinished(() => rmSync(home, { recursive: true }));
    if (scope === "locally") writeFileSync(path.join(home, "package.json"), "{}");
    await run(home, "npm", "install", ...(scope === "globally" ? ["--global", "--prefix", home] : []), from);
    const bin = path.join(home, scope === "globally" ? "bin" : "node_modules/.bin", "toolmark");
    await expectMainJob(await serve(home, bin, "serve"));
    if (scope === "locally") {
      const program = 'import { runExperiment } from "toolmark"; console.log(typeof runExperiment);';
      expect(await run(home, process.execPath, "--input-type=module", "--eval", program)).toBe("function\n");
    }
  });
});
