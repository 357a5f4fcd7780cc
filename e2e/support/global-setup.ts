import { beginScratchRun } from "@/lib/testing/scratch";

/** Vitest and Playwright both call the returned function when the run ends. */
export default function setup(): () => Promise<void> {
  return beginScratchRun();
}
