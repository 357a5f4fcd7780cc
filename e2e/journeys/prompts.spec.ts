import { expect, type Locator, type Page } from "@playwright/test";
import { startModel } from "../support/scripted-model";
import { expectAccessible, projectUrl, test } from "./harness";
import { apiOf } from "./reviewing";
import { LOOKUP, sendChats } from "./traced-agent";

const button = (within: Page | Locator, name: string | RegExp) => within.getByRole("button", { name, exact: true });

async function chooseModel(page: Page, variant: Locator, name: string): Promise<void> {
  await button(variant, /^Model:/).click();
  await page.getByRole("option", { name, exact: true }).click();
}

test("a connection is added, two variants run side by side, and each is saved as a version", async ({
  page,
  server,
}) => {
  const model = await startModel((request) =>
    request.model === "large" ? { calls: [{ name: "track", arguments: { parcel: 4471 } }] } : { text: "I cannot say." },
  );
  await sendChats(server, "prompts", [{ exchanges: [{ user: "Hello", reply: "Hello" }] }]);
  await page.goto(projectUrl(server, "prompts", "models"));
  const dialog = page.getByRole("dialog");
  await button(page, "New connection").first().click();
  await dialog.getByRole("combobox", { name: "Provider" }).selectOption("compatible");
  await dialog.getByLabel("Address", { exact: true }).fill(model.url);
  await button(dialog, "Save").click();
  await expect(dialog.getByRole("status")).toHaveText("It lists 2 models");
  await button(dialog, "Close").click();

  await page.getByRole("link", { name: "Prompts" }).click();
  await page.getByRole("link", { name: "Write a prompt" }).click();
  const [a, b] = ["A", "B"].map((letter) => page.getByRole("region", { name: `Variant ${letter}` }));
  await a.getByLabel("System message").fill("Be brief.");
  await page.getByRole("textbox", { name: "question" }).fill("Where is 4471?");
  await chooseModel(page, a, "small");
  await button(page, "Add a variant").click();
  await chooseModel(page, b, "large");
  await b.getByLabel("System message").fill("Be thorough.");
  await button(b, "Add a tool").click();
  await dialog.getByRole("textbox", { name: /^Name Letters/ }).fill("track");
  await button(dialog, "Add a parameter").click();
  await dialog.getByLabel("Name of the parameter").fill("parcel");
  await dialog.getByLabel("Type").selectOption("integer");
  await button(dialog, "Done").click();

  await page.reload();
  await expect(b.getByLabel("System message")).toHaveValue("Be thorough.");
  await button(page, "Run all").click();
  await expect(a.getByRole("region", { name: "Reply" })).toContainText("I cannot say.");
  await expect(b.getByRole("region", { name: "Reply" })).toContainText(/track.*parcel.*4471/);
  expect(model.requests.find((request) => request.model === "large")).toMatchObject({
    messages: [{ content: "Be thorough." }, { content: "Where is 4471?" }],
    tools: [
      {
        function: { name: "track", parameters: { properties: { parcel: { type: "integer" } }, required: ["parcel"] } },
      },
    ],
  });
  await expectAccessible(page);

  for (const variant of [a, b]) {
    await button(variant, "Save").click();
    await dialog.getByRole("combobox", { name: /^Prompt/ }).fill("desk/返品");
    await button(dialog, "Save").click();
    await expect(dialog).toBeHidden();
  }
  await b.getByRole("link", { name: "View" }).click();
  await page.getByRole("tab", { name: "Changes" }).click();
  await expect(page.getByRole("deletion")).toHaveText("brief");
  await expect(page.getByRole("list", { name: "Differences" })).toContainText("tool track");
  await button(page, "Add a tag").click();
  await page.getByRole("option", { name: "production" }).click();
  await expect(page.getByRole("navigation", { name: "Versions" })).toContainText("production");
  const fetched = await apiOf(server, "prompts")(`/prompts/${encodeURIComponent("desk/返品")}?tag=production`);
  expect(fetched.version).toBe(2);
  await model.close();
});

test("a recorded call opens with its history, and goes on with a tool's result", async ({ page, server }) => {
  const model = await startModel(({ messages }) =>
    messages.at(-1).content === "Refunded" ? { text: "All done." } : { calls: [{ name: "refund" }] },
  );
  await sendChats(server, "replay", [
    { exchanges: [{ user: "Refund {{it}}", tools: [LOOKUP], reply: "It has shipped." }] },
  ]);
  const api = apiOf(server, "replay");
  await api("/connections/local", { provider: "compatible", base_url: model.url }, "PUT");
  await page.goto(projectUrl(server, "replay", `conversations/${(await api("/conversations"))[0].id}`));
  await page.getByRole("region", { name: "Transcript" }).getByText("It has shipped.").click();
  await page.getByRole("link", { name: "Open in the playground" }).click();
  await expect(page.getByRole("region", { name: "Recorded reply" })).toContainText("It has shipped.");

  const variant = page.getByRole("region", { name: "Variant A" });
  await chooseModel(page, variant, "small");
  await button(variant, "Run").click();
  await button(variant, "Continue").click();
  expect(model.requests[0].messages.slice(-3)).toMatchObject([
    { role: "user", content: "Refund {{it}}" },
    { tool_calls: [{ function: { name: LOOKUP.name } }] },
    { role: "tool", content: LOOKUP.result },
  ]);
  expect(model.requests[0].tools.map((tool) => tool.function.name)).toContain(LOOKUP.name);
  await page.getByLabel("Result of refund").fill("Refunded");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(variant.getByRole("region", { name: "Reply" })).toContainText("All done.");
  await model.close();
});
