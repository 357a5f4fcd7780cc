import { readFileSync } from "node:fs";
import { type Json, type JsonObject, parseJson } from "@/lib/json/exact";
import { listOf, objectOf } from "@/lib/json/fields";

/** A file of `lib/dialects/fixtures`: real libraries, traced while they talked to a scripted model. */
export function fixture(name: string): Buffer {
  return readFileSync(new URL(`../dialects/fixtures/${name}`, import.meta.url));
}

export function jsonFixture(name: string): Json {
  return parseJson(fixture(name).toString());
}

/** One `resourceSpans` entry for each span, so that a test can send them in any order and grouping. */
export function singleSpans(request: Json): JsonObject[] {
  return listOf(objectOf(request).resourceSpans).flatMap((resource) =>
    listOf(objectOf(resource).scopeSpans).flatMap((scope) =>
      listOf(objectOf(scope).spans).map((span) => ({
        ...objectOf(resource),
        scopeSpans: [{ ...objectOf(scope), spans: [span] }],
      })),
    ),
  );
}
