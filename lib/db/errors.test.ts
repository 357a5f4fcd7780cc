import { randomBytes } from "node:crypto";
import { expect, it } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { db, transaction } from "./client";
import { isDataError } from "./errors";

useDatabase();

const failure = (work: Promise<unknown>) => work.then(() => expect.unreachable()).catch((error) => error);
const insert = (name: string) => db().$executeRaw`INSERT INTO projects (name) VALUES (${name})`;

it.each([
  ["a NUL in raw SQL", () => insert("a\0b")],
  ["a NUL in a model query", () => db().project.create({ data: { name: "a\0b" } })],
  ["a key too long to index", () => insert(randomBytes(4000).toString("hex"))],
  ["a number out of range", () => db().$queryRaw`SELECT ${"99999999999"}::text::int`],
  ["a duplicate in raw SQL", () => insert("twice").then(() => insert("twice"))],
  ["a duplicate in a model query", () => db().project.createMany({ data: [{ name: "x" }, { name: "x" }] })],
  ["bad JSON in a transaction", () => transaction((tx) => tx.$queryRaw`SELECT ${'"\\ud83d"'}::text::jsonb`)],
])("takes %s for a fault of the data", async (_, work) => {
  expect(isDataError(await failure(work()))).toBe(true);
});

it("takes nothing else for one", async () => {
  expect(isDataError(await failure(db().$queryRaw`SELECT * FROM no_such_table`))).toBe(false);
  expect(isDataError(new Error("Connection terminated unexpectedly"))).toBe(false);
  expect(isDataError(null)).toBe(false);
});
