// Formatters take the viewer's zone and language. Times only ever come from the API, so none renders on the server.
const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
const thisYear = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", ...clock });
const otherYear = new Intl.DateTimeFormat(undefined, { year: "numeric", month: "short", day: "numeric", ...clock });
const seconds = new Intl.DateTimeFormat(undefined, { ...clock, second: "2-digit" });
const full = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" });

/** A time that cannot be read, such as one typed into the URL, is shown as it was written. */
export function formatTime(iso: string): string {
  const date = new Date(iso);
  if (Number.isNaN(date.getTime())) return iso;
  return (date.getFullYear() === new Date().getFullYear() ? thisYear : otherYear).format(date);
}

export function formatClock(iso: string): string {
  return seconds.format(new Date(iso));
}

export function formatFullTime(iso: string): string {
  return full.format(new Date(iso));
}

export function nanosToIso(nanos: string): string {
  return new Date(Number(BigInt(nanos) / 1_000_000n)).toISOString();
}

/** The value of a `datetime-local` input: the viewer's wall clock, without a zone. */
export function toLocalInput(iso: string | null): string {
  const date = new Date(iso ?? Number.NaN);
  if (Number.isNaN(date.getTime())) return "";
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function fromLocalInput(local: string): string | null {
  const date = new Date(local);
  return Number.isNaN(date.getTime()) ? null : date.toISOString();
}
