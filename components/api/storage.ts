/** A browser's storage throws when it is off or full. What was to be kept then lasts as long as the page. */
export function orElse<T>(work: () => T, fallback: T): T {
  try {
    return work();
  } catch {
    return fallback;
  }
}
