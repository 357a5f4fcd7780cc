import { z } from "zod";
import { defineJob } from "@/lib/jobs/kind";
import { loadDemo } from "./load";

export const demoJob = defineJob({
  kind: "demo",
  payload: z.object({}),
  timeoutMs: 5 * 60_000,
  maxAttempts: 3,
  run: (_, context) => loadDemo(Date.now(), context),
});
