import { expect, test } from "vitest";
import { DAY, DAYS } from "./calendar";
import { firstImport, nightlySyncs } from "./catalogue-syncs";
import { CONVERSATION_COUNT, demoConversations } from "./conversations";
import { exportRequest } from "./export-request";
import { MISTAKES } from "./script";

const END = Date.UTC(2026, 2, 11, 14, 7, 31, 250);
const demo = [...demoConversations(END)];
const turns = demo.flatMap((conversation) => conversation.turns);
const tracesUntil = (end) => [
  firstImport(end),
  ...nightlySyncs(end),
  ...[...demoConversations(end)].flatMap(({ traces }) => traces),
];

test.each(["2026-03-08T02:30:01Z", "2026-03-11T14:07:31Z", "2026-12-31T23:59:59Z"])(
  "loaded at %s, every span lies within the two weeks before",
  (time) => {
    const end = Date.parse(time);
    const spans = tracesUntil(end).flatMap(({ root }) => root.all());
    expect(Math.min(...spans.map(({ start }) => start))).toBe(end - DAYS * DAY);
    expect(Math.max(...spans.map(({ now }) => now))).toBeLessThan(end);
    expect(spans.filter(({ parent, start, now }) => parent && (start < parent.start || now > parent.now))).toEqual([]);
  },
);

test("only the times depend on when the demo is loaded", () => {
  const timeless = (end) => `${exportRequest(tracesUntil(end))}`.replace(/UnixNano":"\d+"/g, "");
  expect(timeless(END + 3.4 * DAY) === timeless(END)).toBe(true);
});

test("no two conversations share an id or an opening", () => {
  expect(new Set(demo.map(({ plan }) => plan.sessionId)).size).toBe(CONVERSATION_COUNT);
  expect(new Set(demo.map(({ turns }) => turns[0].user)).size).toBe(CONVERSATION_COUNT);
});

test("conversations have one to six turns, and no text has a hole in it", () => {
  expect([...new Set(demo.map(({ turns }) => turns.length))].sort()).toEqual([1, 2, 3, 4, 5, 6]);
  expect(turns.filter(({ user, reply }) => !reply || /undefined|null|NaN|\*\*\*\*/.test(user + reply))).toEqual([]);
});

test("evenings are busier than nights", () => {
  const between = (from, to) =>
    demo.map(({ plan }) => new Date(plan.startedAt).getUTCHours()).filter((hour) => hour >= from && hour < to).length;
  expect(between(17, 21)).toBeGreaterThan(5 * between(0, 4));
});

test("every kind of mistake is made, and the newer prompt makes fewer", () => {
  expect(new Set(turns.flatMap(({ mistake }) => mistake ?? []))).toEqual(new Set(MISTAKES));
  const rate = (version) => {
    const served = demo.filter(({ plan }) => plan.prompt.version === version);
    return served.filter(({ turns }) => turns.some(({ mistake }) => mistake)).length / served.length;
  };
  expect(rate("2")).toBeLessThan(rate("1") / 2);
});

test("a turn without a mistake never announces a discount that the shop refused", () => {
  const refused = turns.filter(({ calls }) => calls.at(-1)?.name === "apply_discount_code" && calls.at(-1).failed);
  const announced = refused.filter(({ reply }) => /Done|All set/.test(reply));
  expect(new Set(announced.map(({ mistake }) => mistake))).toEqual(new Set(["false_success"]));
});
