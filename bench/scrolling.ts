import { chromium } from "@playwright/test";
import { findChromium } from "@/e2e/support/browser";
import type { Figure } from "./report";

const FRAMES = 300;
const PIXELS_A_FRAME = 120;

/** Text, because the function's own source would carry helpers of the compiler that the page lacks. */
const SCROLL = `(async () => {
  const tree = document.querySelector("[role=tree]");
  const times = [];
  for (let frame = 0; frame <= ${FRAMES}; frame++) {
    tree.scrollTop += ${PIXELS_A_FRAME};
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
})()`;

/** Opens a trace's page in Chromium without a GPU, and scrolls its waterfall fast. */
export async function measureScrolling(url: string): Promise<Figure[]> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-background-networking", "--disable-gpu"],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const started = performance.now();
    await page.goto(url);
    await page.getByRole("treeitem").nth(20).waitFor();
    const openMs = performance.now() - started;
    const frames = (await page.evaluate<number[]>(SCROLL)).sort((a, b) => a - b);
    return [
      { name: "Its page, from a cold browser to the first rows", value: openMs, unit: "ms" },
      { name: "A frame while scrolling, median", value: frames[FRAMES / 2] ?? 0, unit: "ms" },
      { name: "A frame while scrolling, 95th percentile", value: frames[FRAMES * 0.95] ?? 0, unit: "ms" },
    ];
  } finally {
    await browser.close();
  }
}
