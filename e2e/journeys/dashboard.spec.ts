import { expect } from "@playwright/test";
import { times } from "@/lib/stats/random";
import { planTraffic, spansOf } from "@/lib/testing/dashboard-traffic";
import { exportRequest } from "@/lib/testing/spans";
import { settled } from "../support/server";
import { expectAccessible, test } from "./harness";

// One an hour from 08:00 UTC on 5 January: 16 on that day in UTC, and 7 in Tokyo.
const TRAFFIC = planTraffic(
  3,
  times(24, (hour) => Date.UTC(2026, 0, 5, 8 + hour)),
);

test.use({ timezoneId: "UTC" });

test("a mark of the dashboard opens exactly its conversations", async ({ page, server }) => {
  await page.goto(`${server.url}/projects/dashboard`);
  await expect(page.getByRole("link", { name: "Set up tracing" })).toBeVisible();
  const data = exportRequest(TRAFFIC.flatMap(spansOf), { "service.name": "dashboard" });
  await expect(await page.request.post(`${server.url}/v1/traces`, { data })).toBeOK();
  await settled(server.url);
  await page.getByRole("button", { name: "Show that week" }).click();

  const rows = page.locator("tbody a[href*='/conversations/']");
  const volume = page.getByRole("region", { name: "Conversations", exact: true });
  await expect(volume.locator("svg a")).toHaveCount(2);
  await expect(volume.getByRole("link", { name: /^Jan 5, 16\./ })).toBeVisible();
  await expect(page.getByRole("region", { name: "Cost" })).toContainText("with no known price");
  await expectAccessible(page);

  await page.getByRole("button", { name: "UTC" }).click();
  await page.keyboard.type("Tokyo");
  await page.keyboard.press("Enter");
  await volume.getByRole("link", { name: /^Jan 5, 7\./ }).click();
  await expect(rows).toHaveCount(7);
  await page.goBack();

  await page.getByRole("button", { name: "Split" }).click();
  await page.getByRole("option", { name: "Agent", exact: true }).click();
  await expect(page).toHaveURL(/zone=Asia(\/|%2F)Tokyo.*split=agent/);
  const coverage = page.getByRole("region", { name: "Review coverage" });
  await expect(coverage.getByRole("link", { name: /^Jan 6, sales, 0%/ })).toBeVisible();
  await expect(coverage.locator("svg text", { hasText: "%" })).toHaveText(["50%", "100%"]);
  await volume.getByRole("link", { name: /^Jan 6, sales/ }).click();
  await expect(rows).toHaveCount(TRAFFIC.slice(7).filter(({ agent }) => agent === "sales").length);
  await expect(page.getByRole("button", { name: "Remove the filter: First agent sales" })).toBeVisible();
  await page.goBack();

  const tool = TRAFFIC.find(({ calls }) => calls[0]?.failed)?.calls[0]?.tool;
  await page
    .getByRole("link", { name: `Call 1: ${tool} failed. Open` })
    .locator("text")
    .click();
  await expect(rows).toHaveCount(TRAFFIC.filter(({ calls }) => calls[0]?.failed && calls[0].tool === tool).length);

  await page.route("**/measure?*measure=cost*", (route) => route.abort());
  await page.goBack();
  await page.reload();
  await expect(page.getByRole("region", { name: "Cost" }).getByRole("alert")).toBeVisible();
  await expect(volume.locator("svg a")).toHaveCount(4);
  await volume.getByRole("toolbar").press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/conversations\?from=/);
});
