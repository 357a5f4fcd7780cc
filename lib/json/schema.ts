import { z } from "zod";
import type { Json, JsonObject } from "./exact";

/** Describes a field that holds a user's own JSON. It is never walked, so exact numbers pass untouched. */
export const jsonSchema = z.unknown() as z.ZodType<Json>;
export const jsonObjectSchema: z.ZodType<JsonObject> = z.record(z.string(), jsonSchema);
