import { beginScratchRun } from "@/lib/testing/scratch";
import { isProviderVariable } from "./provider-variables";

/** Vitest and Playwright both call the returned function when the run ends. */
export default function setup(): () => Promise<void> {
  for (const name of Object.keys(process.env).filter(isProviderVariable)) delete process.env[name];
  // Otherwise a test that stores a key without a server would make a secret in the developer's data directory.
  process.env.TOOLMARK_SECRET = "a secret that only the tests ever use";
  return beginScratchRun();
}
