import { z } from "zod";

export const jobSchema = z
  .object({
    id: z.string(),
    kind: z.string(),
    status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
    done: z.int(),
    total: z.int().nullable(),
    error: z.string().nullable(),
  })
  .meta({ id: "Job" });

export type JobState = z.infer<typeof jobSchema>;
