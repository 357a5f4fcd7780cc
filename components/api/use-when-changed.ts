import { useEffect, useEffectEvent, useRef } from "react";

/** Unlike an effect, it does not run for the first value. */
export function useWhenChanged(value: unknown, action: () => unknown): void {
  const run = useEffectEvent(action);
  const seen = useRef(value);
  useEffect(() => {
    if (seen.current !== value) run();
    seen.current = value;
  }, [value]);
}
