import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { settled } from "../support/server";
import { expectAccessible, projectUrl, test } from "./harness";
import { START, sendSpans } from "./traced-agent";

test("a 5,000-span trace keeps few rows in the page, and scrolls to its last span", async ({ page, server }) => {
  await sendSpans(server, "large", (span) => {
    const root = span("nightly import", { start: START, ms: 5000 });
    let batch = root;
    for (let n = 1; n < 5000; n++) {
      const error = n === 2502 ? "Row 2502 is malformed" : undefined;
      if (n % 100 === 1) batch = span(`batch ${n}`, { parent: root, start: START + n, ms: 99 });
      else span(`row ${n}`, { parent: batch, start: START + n, ms: 1, error });
    }
  });
  await page.goto(projectUrl(server, "large", "conversations"));
  await page.getByRole("link", { name: "See the traces" }).click();
  await expect(page.getByRole("row", { name: /nightly import/ })).toContainText("5,000");
  await expectAccessible(page);
  await page.getByRole("link", { name: /nightly import/ }).click();

  const rows = page.getByRole("treeitem");
  await expect(page.getByText("5,000 spans")).toBeVisible();
  await expect(rows.first()).toContainText("nightly import");
  expect(await rows.count()).toBeLessThan(80);
  await page.getByRole("tree").hover();
  await page.mouse.wheel(0, 200_000);
  await expect(page.getByRole("treeitem", { name: /row 4999/ })).toBeInViewport();
  expect(await rows.count()).toBeLessThan(80);

  await page.getByRole("tree").press("End");
  await expect(page.getByRole("heading", { name: "row 4999" })).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByRole("treeitem", { name: /row 4999/, selected: true })).toBeInViewport();

  await page.getByRole("tree").press("Home");
  await page.keyboard.press("ArrowLeft");
  await expect(rows).toHaveText([/nightly import.*1 error/]);
});

test("a disorderly trace shows every span, and marks what is wrong", async ({ page, server }) => {
  const traceId = "ab".repeat(16);
  const id = (digit: number): string => String(digit).repeat(16);
  const at = (ms: number): string => `${START + ms}000000`;
  const span = (own: number, parent: number | null, name: string, start: number, end: number, more = {}) => ({
    ...{ traceId, spanId: id(own), parentSpanId: parent ? id(parent) : "", name },
    ...{ startTimeUnixNano: at(start), endTimeUnixNano: at(end), ...more },
  });
  const attributes = [{ key: "order", value: { intValue: "9007199254740993" } }];
  const events = [{ name: "retry", timeUnixNano: at(5), attributes }];
  const spans = [
    span(1, null, "request", 0, 100, { attributes, events, links: [{ traceId, spanId: id(3) }] }),
    span(2, 1, "backwards", 50, 10),
    span(3, 9, "orphan", 60, 70, { status: { code: 2, message: "No route to the warehouse" } }),
    span(4, 5, "chicken", 80, 90),
    span(5, 4, "egg", 81, 89),
  ];
  const headers = { "content-type": "application/json", "x-project-name": "disorder" };
  await fetch(`${server.url}/v1/traces`, {
    method: "POST",
    headers,
    body: JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] }),
  });
  await settled(server.url);

  await page.goto(projectUrl(server, "disorder", `traces/${traceId}`));
  const rows = page.getByRole("treeitem");
  await expect(rows).toHaveText([
    /request/,
    /backwards.*Ends before it starts/,
    /Missing parent/,
    /orphan/,
    /chicken.*Parent loop/,
    /egg/,
  ]);

  await rows.first().click();
  const panel = page.getByRole("region", { name: "Span", exact: true });
  await panel.getByRole("tab", { name: /Attributes/ }).click();
  await expect(panel).toContainText("9007199254740993");
  await panel.getByRole("tab", { name: /Events/ }).click();
  await expect(panel).toContainText("retry, 5 ms after the start");
  await expectAccessible(page);
  await panel.getByRole("tab", { name: /Links/ }).click();
  await panel.getByRole("link", { name: /^Span 3333/ }).click();
  await expect(panel).toContainText("No route to the warehouse");

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const saved = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(saved.resourceSpans[0].scopeSpans[0].spans).toHaveLength(5);
});
