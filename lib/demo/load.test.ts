import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { useDatabase } from "@/lib/testing/database";
import { DAY } from "./calendar";
import { firstImport, nightlySyncs } from "./catalogue-syncs";
import { CONVERSATION_COUNT, demoConversations } from "./conversations";
import { loadDemo } from "./load";

useDatabase();

const FIRST_LOAD = Date.UTC(2026, 2, 11, 14, 7, 31, 250);

async function storedSpans() {
  const spans = await db().span.findMany({ select: { id: true, startNs: true } });
  return spans.map(({ id, startNs }) => `${id} ${startNs / 1_000_000n}`).sort();
}

function spansOfFirst(conversations) {
  const played = [...demoConversations(FIRST_LOAD)].slice(0, conversations);
  const traces = [firstImport(FIRST_LOAD), ...nightlySyncs(FIRST_LOAD), ...played.flatMap(({ traces }) => traces)];
  return traces.flatMap(({ root }) => root.all().map(({ id, start }) => `${id} ${start}`)).sort();
}

test("a cancelled load leaves whole conversations, and a load on another day completes the same two weeks", async () => {
  const cancel = new AbortController();
  const cancelling = { signal: cancel.signal, progress: (done) => done >= 40 && cancel.abort() };
  await expect(loadDemo(FIRST_LOAD, cancelling)).rejects.toThrow("aborted");
  expect(await storedSpans()).toEqual(spansOfFirst(40));

  await loadDemo(FIRST_LOAD + 3.4 * DAY, { signal: new AbortController().signal, progress() {} });
  expect(await storedSpans()).toEqual(spansOfFirst(CONVERSATION_COUNT));
});
