import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "@/components/api/client";
import { Outbox } from "./outbox";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const save = (slot, text, version = 0) => ({
  slot,
  text,
  version,
  url: slot,
  method: "PUT",
  reviewer: "A",
  title: "",
  href: "",
});

function setUp(answer = () => {}, shelved = new Map()) {
  const sent = [];
  const shelf = {
    load: () => [...shelved.values()],
    put: (entry) => shelved.set(entry.id, entry),
    remove: (entry) => shelved.delete(entry.id),
  };
  const outbox = new Outbox(shelf, async (entry) => {
    await answer(entry);
    sent.push(`${entry.text} v${entry.version}`);
    return { version: entry.version + 1 };
  });
  return { outbox, sent, shelved };
}

test("typing is sent once, and a later save builds on the version that the earlier one made", async () => {
  const { outbox, sent, shelved } = setUp(() => new Promise((resolve) => setTimeout(resolve, 100)));
  for (const text of ["h", "he", "hey"]) outbox.add(save("a", text), 400);
  await vi.advanceTimersByTimeAsync(450);
  outbox.add(save("a", "hey you"));
  await vi.runAllTimersAsync();
  expect(sent).toEqual(["hey v0", "hey you v1"]);
  expect(shelved.size).toBe(0);
});

test.each([0, 429, 500, 503])(
  "a save that fails with %i is shown and retried, in order, also after a reload",
  async (status) => {
    const down = setUp(() => Promise.reject(new ApiError("Down", status)));
    down.outbox.add(save("a", "first"));
    down.outbox.add(save("b", "second"));
    await vi.advanceTimersByTimeAsync(3_600_000);
    expect(down.outbox.state).toMatchObject({ failure: "Down", entries: [{ text: "first" }, { text: "second" }] });
    vi.clearAllTimers();
    const { outbox, sent } = setUp(undefined, down.shelved);
    await vi.runAllTimersAsync();
    expect(sent).toEqual(["first v0", "second v0"]);
    expect(outbox.state).toMatchObject({ failure: null, entries: [] });
  },
);

test("a stale save holds up no other, keeps its newest text, and goes only when the person insists", async () => {
  const stale = new ApiError("Changed elsewhere", 409, { current: { version: 7 } });
  const { outbox, sent } = setUp(({ slot, version }) => slot === "a" && version !== 7 && Promise.reject(stale));
  outbox.add(save("a", "mine"));
  outbox.add(save("b", "other"));
  await vi.runAllTimersAsync();
  outbox.add(save("a", "mine, longer"));
  await vi.runAllTimersAsync();
  expect(outbox.state.entries).toMatchObject([{ text: "mine, longer", refusal: { message: "Changed elsewhere" } }]);
  outbox.insist(outbox.state.entries[0]);
  await vi.runAllTimersAsync();
  expect(sent).toEqual(["other v0", "mine, longer v7"]);
});
