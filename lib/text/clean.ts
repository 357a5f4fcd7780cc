/**
 * The one sanitiser for text that goes into a column. Postgres refuses a NUL, and UTF-8 cannot hold half a surrogate
 * pair. Cutting comes first, since a cut can make such a half.
 */
export function clean(text: string, max = Number.POSITIVE_INFINITY): string {
  return cut(text, max).toWellFormed().replaceAll("\0", "\uFFFD");
}

/** At most `max` UTF-16 units, never ending inside a surrogate pair. */
export function cut(text: string, max: number): string {
  if (text.length <= max) return text;
  const splitsPair = (text.charCodeAt(max - 1) & 0xfc00) === 0xd800;
  return text.slice(0, splitsPair ? max - 1 : max);
}

/** Names of spans, tools, models, agents and users are cut to this in columns, well inside an index entry. */
export const MAX_NAME = 256;

export function cleanName(name: string): string {
  return clean(name, MAX_NAME);
}
