import type { Json } from "@/lib/json/exact";

/** An error that the caller can mend. Its message is shown as it is. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    readonly status: number,
    message: string,
    readonly details?: Json,
  ) {
    super(message);
  }
}

export function isApiError(error: unknown): error is ApiError {
  return error instanceof Error && error.name === "ApiError";
}

export function found<T>(record: T | null | undefined, what: string): T {
  if (record === null || record === undefined) throw new ApiError(404, `There is no ${what}`);
  return record;
}
