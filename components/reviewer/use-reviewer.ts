import type { SWRResponse } from "swr";
import { useRecord } from "@/components/api/use-record";
import type { User } from "@/lib/users/schema";

export const ME = "/api/v1/me";

/** The data is null until the person has given a name. */
export function useReviewer(): SWRResponse<User | null, Error> {
  return useRecord<User | null>(ME, {});
}

/** Headers that keep work under its author's name, should another tab give the browser a different one meanwhile. */
export function asReviewer(name: string): Record<string, string> {
  return { "x-toolmark-reviewer": encodeURIComponent(name) };
}
