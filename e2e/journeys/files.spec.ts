import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { fixture } from "@/lib/testing/captures";
import { chatLog } from "../support/chat-log";
import { oneSpan } from "../support/one-span";
import { expectAccessible, projectUrl, test } from "./harness";

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

async function exported(page: Page, format: RegExp): Promise<string> {
  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: format }).click();
  return readFile(await (await download).path(), "utf8");
}

test("a file goes from an empty install to its conversations, after a preview", async ({ page, emptyServer }) => {
  await page.goto(emptyServer.url);
  const file = (text: string) => ({ name: "support.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByLabel("Drop a file here").setInputFiles(file(`${chatLog(2)}{"messages": [`));
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText(/line 3/i);

  await dialog.getByLabel("Drop a file here").setInputFiles(file(chatLog(3)));
  await expect(dialog.getByRole("row", { name: /Request 1.*refund/ })).toBeVisible();
  await expectAccessible(page);
  expect((await (await fetch(`${emptyServer.url}/api/v1/projects`)).json()).total).toBe(0);
  await dialog.getByRole("button", { name: "Import 3 conversations" }).click();
  await expect(page).toHaveURL(/projects\/support\/conversations/);
  await expect(page.locator("tbody a")).toHaveCount(3);
  await expect(page.getByRole("columnheader", { name: "Tokens" })).toHaveCount(0);
});

test("a file of spans says what became of them", async ({ page, server }) => {
  await page.goto(projectUrl(server, "spans", "conversations"));
  await expect(page.getByText("There is no project named")).toBeVisible();
  for (const [file, outcome] of [
    [oneSpan().body, "See them under Traces"],
    [fixture("openinference-openai.traces.json").toString(), "Imported 6 spans, in 1 conversation."],
  ]) {
    await drop(page, "spans.json", file);
    await page.getByRole("button", { name: /^Import \d/ }).click();
    await expect(page.getByText(outcome)).toBeVisible();
    await page.getByRole("button", { name: "Done" }).click();
  }
  await expect(page.getByRole("columnheader", { name: "Tokens" })).toBeVisible();
});

test("a dropped file imports once, and any selection exports", async ({ page, server }) => {
  await page.goto(projectUrl(server, "dropped", "conversations"));
  await expect(page.getByText("There is no project named")).toBeVisible();
  await drop(page, "log.jsonl", chatLog(120));
  await page.getByRole("button", { name: "Import 120 conversations" }).click();
  await expect(page.getByText("Imported 120 conversations.")).toBeVisible();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.locator("tbody a")).toHaveCount(50);

  await drop(page, "log.jsonl", chatLog(120));
  await expect(page.getByText("This file has nothing new.")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();

  await page.goto(projectUrl(server, "dropped", "conversations?tool=refund"));
  await expect(page.locator("tbody a")).toHaveCount(50);
  expect(JSON.parse(await exported(page, /Conversation JSON/)).conversations).toHaveLength(60);

  const boxes = page.getByRole("checkbox", { name: "Select", exact: true });
  await boxes.nth(0).click();
  await boxes.nth(2).click({ modifiers: ["Shift"] });
  await page.reload();
  await expect(page.getByText("3 selected")).toBeVisible();
  await expectAccessible(page);
  expect((await exported(page, /OpenAI chat/)).trim().split("\n")).toHaveLength(3);
});

test("a view is saved, found again and deleted", async ({ page, server }) => {
  await fetch(`${server.url}/api/v1/projects/viewed/conversations/import`, { method: "POST", body: chatLog(5) });
  await page.goto(projectUrl(server, "viewed", "conversations?tool=refund"));
  await page.getByRole("button", { name: "Views" }).click();
  await page.getByRole("combobox").fill("Refunds");
  await page.getByRole("option", { name: "Save as “Refunds”" }).click();
  await expect(page.getByRole("button", { name: "Refunds" })).toBeVisible();

  await page.goto(projectUrl(server, "viewed", "conversations"));
  await expect(page.locator("tbody a")).toHaveCount(5);
  await page.getByRole("button", { name: "Views" }).click();
  await page.getByRole("option", { name: "Refunds" }).click();
  await expect(page.locator("tbody a")).toHaveCount(2);

  await page.getByRole("button", { name: "Refunds" }).click();
  await page.getByRole("option", { name: "Delete “Refunds”" }).click();
  await expect(page.getByRole("button", { name: "Views" })).toBeVisible();
});
