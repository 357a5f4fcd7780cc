/** A LIKE pattern in which the user's own % and _ are only text. */
export function containing(text: string): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}
