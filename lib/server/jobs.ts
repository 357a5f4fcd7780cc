import type { JobKind } from "@/lib/jobs/kind";
import { maintainDatabase } from "@/lib/jobs/maintain-database";
import { pruneJobs } from "@/lib/jobs/prune";

/** Every kind of job that the worker runs. */
export const jobs: JobKind[] = [maintainDatabase, pruneJobs];
