export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
export const DAYS = 14;

/** How busy the shop is in each hour, UTC: quiet at night, with peaks at lunch and in the evening. */
const HOURLY = [1, 0.5, 0.3, 0.3, 0.5, 1, 3, 5, 7, 8, 9, 11, 10, 8, 7, 7, 8, 10, 12, 12, 9, 6, 3, 2];
/** From Sunday on. */
const DAILY = [0.75, 1.25, 1.1, 1, 1, 0.95, 0.65];

/** Longer than any conversation, so that none ends in the future. */
const MARGIN = 10 * MINUTE;

/** Gives a function from a share of all the traffic, 0 to 1, to the time by which that much has come. */
export function calendar(end: number): (share: number) => number {
  const start = end - DAYS * DAY;
  const totals: number[] = [];
  let total = 0;
  for (let time = start; time < end - MARGIN; time += MINUTE) {
    const date = new Date(time);
    total += (HOURLY[date.getUTCHours()] ?? 0) * (DAILY[date.getUTCDay()] ?? 0);
    totals.push(total);
  }
  return (share) =>
    start + totals.findIndex((sum) => sum >= share * total) * MINUTE + (Math.floor(share * 1e9) % MINUTE);
}
