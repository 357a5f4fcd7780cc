import { z } from "zod";
import { clean } from "@/lib/text/clean";

export const personName = z
  .string()
  .trim()
  .min(1, "Give a name")
  .max(128)
  .transform((name) => clean(name).normalize());

export const userSchema = z.object({ id: z.string(), name: z.string() }).meta({ id: "User" });

export type User = z.infer<typeof userSchema>;
