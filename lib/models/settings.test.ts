import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { secretOf } from "@/lib/config/secret";
import { parseSettings } from "@/lib/config/settings";
import { costOn } from "./cost";
import { readEndpoints } from "./environment";
import { retryAfterMs } from "./failure";
import { baseUrlSchema } from "./schema";
import { openKey, sealKey } from "./seal";

test("the usual variables make connections, and a bad address makes none", () => {
  const warned = vi.spyOn(console, "error").mockImplementation(() => {});
  const endpoints = readEndpoints({
    OPENAI_API_KEY: "one",
    OPENAI_BASE_URL: "http://me:hunter2@127.0.0.1:1/v1",
    ANTHROPIC_API_KEY: "two",
    ANTHROPIC_BASE_URL: "http://127.0.0.1:1/",
    GEMINI_API_KEY: " three\n",
    GROQ_API_KEY: "",
  });
  expect(endpoints.map(({ connection, apiKey }) => `${connection.name} ${connection.base_url} ${apiKey}`)).toEqual([
    "anthropic http://127.0.0.1:1/v1 two",
    "google https://generativelanguage.googleapis.com/v1beta three",
  ]);
  expect(String(warned.mock.calls)).toMatch(
    /^toolmark: there is no connection openai: OPENAI_BASE_URL: Cannot have a user[a-z, ]+$/,
  );
  warned.mockRestore();
});

test.each([
  "localhost:11434",
  "",
  "not a url",
  "ftp://localhost/v1",
  "http://localhost/v1?key=1",
  "http://u@localhost",
])("the address %j is refused", (url) => expect(baseUrlSchema.safeParse(url).success).toBe(false));

test("a sealed key opens only for its own destination, and only unchanged", () => {
  const destination = { projectId: 1, name: "a", provider: "openai", baseUrl: "http://127.0.0.1:1" };
  const sealed = sealKey("sk-fake", destination);
  expect(openKey(sealed, destination)).toBe("sk-fake");
  expect(sealKey("sk-fake", destination)).not.toBe(sealed);
  for (const [field, value] of Object.entries(destination)) {
    expect(openKey(sealed, { ...destination, [field]: value + 1 })).toBeUndefined();
  }
  expect(openKey(sealed.slice(4), destination)).toBeUndefined();
});

test("the secret is generated once for its owner alone, unless a setting gives it", ({ onTestFinished }) => {
  const dataDir = mkdtempSync(path.join(tmpdir(), "toolmark-secret-"));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  expect([secretOf({ dataDir, secret: "given" }), readdirSync(dataDir)]).toEqual(["given", []]);
  expect(secretOf({ dataDir, secret: null })).toBe(secretOf({ dataDir, secret: null }));
  expect(readdirSync(dataDir)).toEqual(["secret"]);
  expect(statSync(path.join(dataDir, "secret")).mode & 0o077).toBe(0);
  expect(() => parseSettings({ TOOLMARK_SECRET: "short" })).toThrow(
    /^TOOLMARK_SECRET must have at least 32 characters$/,
  );
});

test("Retry-After is seconds, a date or milliseconds", () => {
  const now = Date.UTC(2026, 0, 1);
  const waits = ["2", "Thu, 01 Jan 2026 00:00:05 GMT", "Wed, 31 Dec 2025 00:00:00 GMT", "-1", "soon", undefined];
  expect(waits.map((wait) => retryAfterMs({ "retry-after": wait }, now))).toEqual([
    2000,
    5000,
    0,
    undefined,
    undefined,
    undefined,
  ]);
  expect(retryAfterMs({ "retry-after": "1", "retry-after-ms": "250" })).toBe(250);
});

test("an own price wins over the list's, and an unknown price is not zero", () => {
  const usage = { input_tokens: 1_000_000, cached_tokens: 400_000, output_tokens: 100_000 };
  const openai = { provider: "openai", base_url: "https://api.openai.com/v1", prices: [] };
  const local = { provider: "compatible", base_url: "http://127.0.0.1:1/v1", prices: [] };
  const priced = (price) => ({ ...openai, prices: [{ model: "gpt-4o-mini", ...price }] });
  expect(costOn(openai, "gpt-4o-mini", usage)).toBeCloseTo(0.6 * 0.15 + 0.4 * 0.075 + 0.1 * 0.6);
  expect(costOn(priced({ input: 2, cached_input: 1, output: 10 }), "gpt-4o-mini", usage)).toBeCloseTo(2.6);
  expect(costOn(priced({ input: 0, output: 0 }), "gpt-4o-mini", usage)).toBe(0);
  expect(costOn(priced({ input: 2, output: 10 }), "gpt-4o-mini", {})).toBeNull();
  expect(costOn(local, "gpt-4o-mini", usage)).toBeNull();
  expect(
    costOn({ ...local, base_url: "https://api.groq.com/openai/v1" }, "llama-3.1-8b-instant", usage),
  ).toBeGreaterThan(0);
});
