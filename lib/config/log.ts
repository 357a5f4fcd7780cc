/** An error's cause on one line. */
export function causeOf(error: unknown): string {
  // A refused connection to a name with several addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return causeOf(error.errors[0]);
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, " ").trim();
}

/** Tells the operator about a problem, on one line of standard error. */
export function warn(message: string, error?: unknown): void {
  console.error(`toolmark: ${message}${error === undefined ? "" : `: ${causeOf(error)}`}`);
}
