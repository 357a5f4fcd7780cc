import { ApiError } from "@/lib/api/errors";

/** Where something is in a file, counted from 1. A row is numbered as a spreadsheet shows it. */
export type Place = { record: number; line?: number } | { row: number; line: number };

export function describePlace(place: Place): string {
  if ("row" in place) return `Row ${place.row}${place.line === place.row ? "" : ` (line ${place.line})`}`;
  return `Record ${place.record}${place.line === undefined ? "" : ` (line ${place.line})`}`;
}

/** A fault that the file's owner can mend. */
export function badFile(cause: string, place?: Place): ApiError {
  return new ApiError(400, place ? `${describePlace(place)}: ${cause}` : cause, place);
}
