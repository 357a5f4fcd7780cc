import { parsed, queryOf } from "@/lib/api/route";
import { type Filter, filterSchema } from "../filter";

/** A filter that was saved or sent as the list's query string. */
export function filterOfQuery(query: string): Filter {
  return parsed(filterSchema, queryOf(new URLSearchParams(query)));
}
