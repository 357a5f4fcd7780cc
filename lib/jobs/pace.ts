import { setImmediate } from "node:timers/promises";

const SLICE_MS = 15;

/** Lets a long computation share the event loop, so that pages keep answering while it runs. */
export function pacer(): { due(): boolean; pause(): Promise<void> } {
  let since = performance.now();
  return {
    due: () => performance.now() - since > SLICE_MS,
    async pause() {
      await setImmediate();
      since = performance.now();
    },
  };
}
