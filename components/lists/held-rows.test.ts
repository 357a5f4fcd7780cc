import { expect, test } from "vitest";
import { append, hold, refresh, waiting } from "./held-rows";

const page = (ids: string, total = ids.length, version = 1) => ({
  data: [...ids].map((id) => ({ id, version })),
  next_cursor: total > ids.length ? "more" : null,
  total,
});

test("a new row waits while the rows on screen change in place", () => {
  const held = refresh(hold("/", page("ba")), page("cba", 3, 2));
  expect(held.data).toEqual(page("ba", 2, 2).data);
  expect(waiting(held)).toBe(1);
});

test("more new rows than a page holds are all counted", () => {
  const held = refresh(hold("/", page("ba")), page("zy", 26));
  expect(held.data.map(({ id }) => id)).toEqual(["b", "a"]);
  expect(waiting(held)).toBe(24);
});

test("with nothing to read, rows appear at once", () => {
  expect(refresh(hold("/", page("")), page("a")).data).toHaveLength(1);
  expect(refresh(hold("/", page("a")), page("b")).data).toEqual(page("b").data);
});

test("a later page adds each row once and is not news", () => {
  const held = append(hold("/", page("dc", 4)), page("cba"));
  expect(held.data.map(({ id }) => id)).toEqual([..."dcba"]);
  expect([held.next_cursor, waiting(held)]).toEqual([null, 0]);
});
