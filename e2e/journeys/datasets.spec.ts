import { expect, type Page } from "@playwright/test";
import { chatLog } from "../support/chat-log";
import { clientOf } from "../support/client";
import { startModel } from "../support/scripted-model";
import { expectAccessible, projectUrl, test } from "./harness";

const rows = (page: Page) => page.getByRole("table", { name: "examples" }).locator("tbody tr");

test("a spreadsheet becomes a dataset, which is edited by hand and keeps its versions", async ({ page, server }) => {
  await clientOf(() => server).upload("sheets", chatLog(1));
  await page.goto(projectUrl(server, "sheets", "datasets"));
  await page.getByRole("button", { name: "Import" }).click();
  const dialog = page.getByRole("dialog");
  const choose = (text: string) =>
    dialog
      .getByLabel("Drop a file here")
      .setInputFiles({ name: "faq.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await choose("question;answer\nWhere?;Here\nWhen?;Now;or never");
  await expect(dialog.getByRole("alert")).toContainText("Row 3");
  await choose("question;answer\nWhere is 00742?;Here\nWhen?;Now");
  await dialog.getByLabel("Use answer as").selectOption("Expected reply");
  await expect(dialog.getByRole("region")).toContainText("ExpectedoutputHere");
  await dialog.getByRole("button", { name: "Import 2 examples" }).click();

  await page.getByRole("link", { name: "Where is 00742?" }).click();
  await page.getByRole("button", { name: "Edit" }).click();
  await expect(dialog.getByLabel("Input question", { exact: true })).toBeFocused();
  await dialog.getByRole("button", { name: "Add tool_calls to Expected" }).click();
  await dialog.getByRole("textbox", { name: "Expected tool_calls 1 name", exact: true }).fill("track");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(rows(page).first()).toContainText("track() · Here");

  await page.getByLabel("Select all that match").check();
  await page.getByRole("button", { name: "Splits" }).click();
  await dialog.getByLabel("Split", { exact: true }).fill("test");
  await dialog.getByLabel("Percent").fill("50");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(rows(page).filter({ hasText: "test" })).toHaveCount(1);

  await page.getByLabel("Version").selectOption("1");
  await expect(rows(page)).toHaveText(["Where is 00742?Here", "When?Now"]);
  await page.getByRole("link", { name: "When?" }).click();
  await expect(page.getByRole("button", { name: "Edit" })).toBeDisabled();
  await expect(page.getByRole("link", { name: "Run an experiment" })).toHaveAttribute(
    "href",
    /new\?dataset=.+&version=1/,
  );
});

test("conversations and approved questions join a dataset, and link back", async ({ page, server }) => {
  const client = clientOf(() => server);
  const model = await startModel(() => ({ text: "Sure:\n1. Request 0\n2. Where is my bike?\n3. Can I pay later?" }));
  await client.upload("grown", chatLog(2));
  const body = JSON.stringify({ provider: "compatible", base_url: model.url });
  await fetch(`${client.projectUrl("grown")}/connections/local`, { method: "PUT", body });
  await page.goto(projectUrl(server, "grown", "conversations"));
  await page.getByRole("button", { name: "Add to a dataset" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Requests");
  await dialog.getByRole("button", { name: "Add 2 examples" }).click();
  await dialog.getByRole("link", { name: "Open the dataset" }).click();

  await page.getByRole("button", { name: "Generate" }).click();
  await dialog.getByLabel("Instructions").fill("Customers of a bicycle shop");
  await dialog.getByLabel("How many").fill("2");
  await dialog.getByRole("button", { name: "Choose a model" }).click();
  await page.getByRole("option", { name: "small" }).click();
  await dialog.getByRole("button", { name: "Generate" }).click();
  await expect(page.getByText("2 of 2 questions, 1 duplicate left out")).toBeVisible();
  await page.getByLabel("Keep question 2").uncheck();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Add 1 example" }).click();
  await expect(rows(page)).toHaveCount(3);
  await expect(rows(page).last()).toContainText(/Where is my bike\?.*Generated/);
  await model.close();

  await page.getByRole("link", { name: "Request 1" }).click();
  await page.getByRole("link", { name: "Open the conversation that it came from" }).click();
  await page.getByRole("button", { name: "Add to a dataset" }).click();
  await dialog.getByLabel("Take").selectOption({ label: "\u2003Step: refund()" });
  await expect(dialog.getByRole("region")).not.toContainText("Done.");
  await dialog.getByRole("button", { name: "Add 1 example" }).click();
  await expect(dialog.getByRole("status")).toContainText("1 example added. Version 3 has 4.");
});
