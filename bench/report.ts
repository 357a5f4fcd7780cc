export type Figure = { name: string; value: number; unit: string; atLeast?: number; atMost?: number };

function format(value: number): string {
  return value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

function verdict({ value, atLeast, atMost }: Figure): string {
  if (atLeast !== undefined) return `at least ${format(atLeast)}: ${value >= atLeast ? "met" : "**missed**"}`;
  if (atMost !== undefined) return `at most ${format(atMost)}: ${value <= atMost ? "met" : "**missed**"}`;
  return "";
}

/** As Markdown, ready for docs/performance.md. */
export function printFigures(title: string, figures: Figure[]): void {
  const rows = figures.map(
    (figure) => `| ${figure.name} | ${format(figure.value)} ${figure.unit} | ${verdict(figure)} |`,
  );
  console.log([`\n### ${title}\n`, "| Measure | Result | Target |", "|---|---|---|", ...rows].join("\n"));
}
