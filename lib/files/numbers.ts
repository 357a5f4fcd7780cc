/** A cell's number. Spreadsheets in many languages write 0,5, but a comma that could be that of 1,000 is not guessed at. */
export function numberInCell(text: string): number | undefined {
  const digits = text.trim().replace(/^([-+]?(?:0|\d+(?!,\d{3}$))),(\d+)$/, "$1.$2");
  const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(digits) ? Number(digits) : Number.NaN;
  return Number.isFinite(number) ? number : undefined;
}
