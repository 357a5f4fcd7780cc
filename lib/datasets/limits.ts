import { ApiError } from "@/lib/api/errors";
import { stringifyJson } from "@/lib/json/exact";
import type { NewExample } from "./schema";

const MAX_EXAMPLES = 100_000;
/** In characters of JSON, as is the next. */
const MAX_EXAMPLE_SIZE = 8 * 1024 ** 2;
/** An experiment holds a version in memory. */
const MAX_VERSION_SIZE = 128 * 1024 ** 2;

/** Throws past the limit. */
export function sizeOf({ input, expected = {}, metadata = {} }: NewExample, what = "An example"): number {
  const size = stringifyJson({ input, expected, metadata }).length;
  if (size > MAX_EXAMPLE_SIZE) throw new ApiError(400, `${what} may be ${MAX_EXAMPLE_SIZE / 1024 ** 2} MB`);
  return size;
}

export function checkTotals(count: number, size: number): void {
  if (count > MAX_EXAMPLES) throw new ApiError(400, `A dataset may hold ${MAX_EXAMPLES.toLocaleString("en")} examples`);
  if (size > MAX_VERSION_SIZE) throw new ApiError(400, `A dataset may hold ${MAX_VERSION_SIZE / 1024 ** 2} MB`);
}
