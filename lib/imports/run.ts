import type { Import, Progress } from "./schema";

/** One import. `project` is a name that has been through `projectName`, and may not exist yet. */
export type Run = {
  project: string;
  preview: boolean;
  signal: AbortSignal;
  /** Cheap enough to call for every record. */
  progress(progress: Progress): void;
};

export type Counts = Pick<Import, "imported" | "duplicates" | "unit" | "conversations" | "sample">;

/** How often an import looks again at what it is waiting for. */
export const POLL_MS = 100;
