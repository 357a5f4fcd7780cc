import { expect } from "@playwright/test";
import { expectAccessible, projectUrl, test } from "./harness";
import { apiOf, expectRequest, giveName, press, queueOf, scoreLines } from "./reviewing";

test("twenty conversations are labelled by keyboard alone, each loaded before the last is answered", async ({
  page,
  server,
}) => {
  const url = await queueOf(server, "twenty", 20);
  const listed = await apiOf(server, "twenty")("/conversations");
  const loaded = new Set<string>();
  page.on("requestfinished", (request) => loaded.add(/conversations\/(\w+)\?limit=50/.exec(request.url())?.[1]));
  await page.goto(url);
  await giveName(page, "Reviewer A");
  await expectRequest(page, 1);
  await expectAccessible(page);

  // While the gate is shut the page gets nothing from the server, so what it shows was there already.
  let gate = Promise.resolve();
  await page.route("**/api/**", (route) => gate.then(() => route.continue()));
  for (let n = 1; n <= 20; n++) {
    if (n === 3) {
      await press(page, "n", "n", "n", "n", "m", "t");
      await expect(page.getByRole("combobox")).toBeFocused();
      await page.keyboard.type("Wrong order");
      await expect(page.getByRole("option", { name: /Wrong order/, selected: true })).toBeVisible();
      await press(page, "Enter");
      await expect(page.getByRole("button", { name: /Add a failure mode/ })).toBeFocused();
      await press(page, "c");
      await page.keyboard.type("Looked up 2 orders");
      await press(page, "Escape");
    }
    if (n === 5) {
      await press(page, "2");
      await expectRequest(page, 6);
      await press(page, "u");
      await expectRequest(page, 5);
    }
    if (n < 20) await expect.poll(() => loaded.has(listed[n].id)).toBe(true);
    let open = () => {};
    gate = new Promise((resolve) => {
      open = resolve;
    });
    await press(page, n === 3 ? "2" : "1");
    if (n < 20) await expectRequest(page, n + 1);
    open();
  }
  await expect(page.getByRole("heading", { name: "This queue is complete" })).toBeVisible();
  expect(await scoreLines(server, "twenty", "name=overall&label=pass")).toHaveLength(19);
  expect((await scoreLines(server, "twenty")).filter((line) => !line.endsWith("pass"))).toEqual([
    "Request 3. Reviewer A failure_mode Wrong order",
    "Request 3. Reviewer A first_mistake here",
    "Request 3. Reviewer A note Looked up 2 orders",
    "Request 3. Reviewer A overall fail",
  ]);

  await page.goto(projectUrl(server, "twenty", "review/failure-modes"));
  await page.getByRole("button", { name: "Rename or merge" }).click();
  await page.getByLabel("New name").fill("Bad lookup");
  await press(page, "Enter");
  await expect(page.getByRole("heading", { name: "Bad lookup", exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: /Request 3/ }).click();
  await expect(page.locator("[data-anchor][aria-current]")).toContainText(/lookup_order.*Bad lookup/);
});

test("two people review one queue blind, a stale tab keeps its text, and a disagreement is settled", async ({
  page: first,
  browser,
  server,
}) => {
  const url = await queueOf(server, "pair", 2, { answers_per_item: 2 });
  await first.goto(url);
  await giveName(first, "Reviewer A");
  await expectRequest(first, 1);
  const staleTab = await first.context().newPage();
  await staleTab.goto(url);
  await expectRequest(staleTab, 1);
  await first.getByLabel("Note").fill("A private doubt");
  await first.getByRole("button", { name: "fail", exact: true }).click();
  await expect(first.getByText("1 answered, 1 left")).toBeVisible();

  await staleTab.getByLabel("Note").fill("Typed in the old tab");
  const refusal = staleTab.getByRole("alert").filter({ hasText: "Not saved" });
  await expect(refusal).toContainText(/in another tab.*Typed in the old tab/);
  await expect(staleTab.getByLabel("Note")).toHaveValue("Typed in the old tab");
  await expectAccessible(staleTab);
  await refusal.getByRole("button", { name: "Keep the other" }).click();
  await expectRequest(staleTab, 2);
  await staleTab.close();

  const second = await (await browser.newContext()).newPage();
  const received: Promise<string>[] = [];
  second.on(
    "response",
    (response) => response.url().includes("/api/") && received.push(response.text().catch(() => "")),
  );
  await second.goto(url);
  await giveName(second, "Reviewer B");
  await expectRequest(second, 1);
  await second.goto(projectUrl(server, "pair", "conversations"));
  await second.getByRole("link", { name: /Request 1/ }).click();
  await expect(second.getByText(/hidden while this waits for your answer in Batch/)).toBeVisible();
  expect((await Promise.all(received)).join()).not.toMatch(/private doubt|"label":"fail"/);
  await second.goto(url);
  for (const n of [1, 2]) {
    await expectRequest(second, n);
    await press(second, "1");
  }
  await expect(second.getByText("The queue still needs 1 answer")).toBeVisible();
  await press(first, "1");
  await first.getByRole("link", { name: "See the agreement" }).click();
  await expect(first.getByText("same label on 1 of the 2 items")).toBeVisible();
  await expectAccessible(first);

  await first.getByRole("link", { name: "Settle 1" }).click();
  await expect(first.getByRole("list", { name: "Answers" })).toHaveText(/Reviewer A\s*fail\s*Reviewer B\s*pass/);
  await expect(first.getByText("A private doubt")).toBeVisible();
  await expectAccessible(first);
  await first.getByLabel("Reason").fill("The order was right");
  await press(first, "Escape", "1");
  await expect(first.getByRole("heading", { name: "Every disagreement is settled" })).toBeVisible();
  await expect
    .poll(() => scoreLines(server, "pair"))
    .toEqual([
      "Request 1. Reviewer A note A private doubt",
      "Request 1. Reviewer A overall fail",
      "Request 1. Reviewer A overall settled pass The order was right",
      "Request 1. Reviewer B overall pass",
      "Request 2. Reviewer A overall pass",
      "Request 2. Reviewer B overall pass",
    ]);
  await second.goto(projectUrl(server, "pair", "conversations"));
  await expect(second.getByRole("row", { name: /Request 1.*overall pass.*Settled/ })).toBeVisible();
  await second.context().close();
});

test("a save that fails is shown and retried, and neither it nor a draft is lost to a reload", async ({
  page,
  server,
}) => {
  await page.route("**/api/**/conversations/*", (route) => route.abort());
  await page.goto(await queueOf(server, "outage", 3));
  await giveName(page, "Reviewer A");
  // A conversation that did not load takes no answer, so the first is still to do afterwards.
  await expect(page.getByRole("button", { name: "Skip" })).toBeVisible();
  await press(page, "1");
  await page.unrouteAll();
  await page.reload();
  await expectRequest(page, 1);
  await page.route("**/items/*", (route) => route.abort());
  await press(page, "2");
  await expectRequest(page, 2);
  await page.getByLabel("Note").fill("Half a thought");
  await expect(page.getByRole("alert").filter({ hasText: "2 changes not saved yet" })).toBeVisible();
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(page.getByRole("heading", { name: "The next conversation could not be drawn" })).toBeVisible();
  expect(await scoreLines(server, "outage")).toEqual([]);

  await page.unrouteAll();
  await expectRequest(page, 2);
  await expect(page.getByLabel("Note")).toHaveValue("Half a thought");
  await expect(page.getByText("not saved yet")).toBeHidden();
  expect(await scoreLines(server, "outage")).toEqual(["Request 1. Reviewer A overall fail"]);

  await press(page, "s");
  await expectRequest(page, 3);
  await press(page, "1");
  await page.getByRole("button", { name: "Go back to 1 skipped" }).click();
  await expect(page.getByLabel("Note")).toHaveValue("Half a thought");
});
