import { ApiError } from "@/lib/api/errors";
import { parsed } from "@/lib/api/route";
import { type Json, parseJson } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { splitsSchema } from "../schema";

/** Undefined for a blank cell. */
export function jsonIn(cell: string, column: string): Json | undefined {
  try {
    return cell.trim() === "" ? undefined : parseJson(cell);
  } catch (error) {
    throw new ApiError(400, `${column} is not JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
}

export function splitsIn(cells: (Json | undefined)[]): string[] {
  const names = cells.flat().flatMap((cell) => (textOf(cell) ?? "").split(","));
  return parsed(splitsSchema, [...new Set(names.filter((name) => name.trim() !== ""))]);
}
