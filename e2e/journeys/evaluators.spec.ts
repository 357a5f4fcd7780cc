import { expect } from "@playwright/test";
import { chatLog } from "../support/chat-log";
import { startModel } from "../support/scripted-model";
import { expectAccessible, projectUrl, test } from "./harness";
import { apiOf } from "./reviewing";

test("a judge is made from a template, tried, run on the list, retried and calibrated", async ({ page, server }) => {
  let rambling = true;
  const model = await startModel(({ messages }) => {
    const prompt = messages[1].content;
    if (rambling && prompt.includes("Request 4\n")) return { text: "Hard to say, though not incorrect" };
    const [label, explanation] = prompt.includes("calls refund")
      ? ["incorrect", "Nobody asked for a refund."]
      : ["correct", "A lookup was needed."];
    return { text: JSON.stringify({ explanation, label }) };
  });
  const api = apiOf(server, "judged");
  await fetch(`${server.url}/api/v1/projects/judged/conversations/import`, { method: "POST", body: chatLog(20) });
  await api("/connections/local", { provider: "compatible", base_url: model.url }, "PUT");

  await page.goto(projectUrl(server, "judged", "evaluators"));
  await page.getByRole("link", { name: "Make an evaluator" }).click();
  await page.getByRole("link", { name: /^tool selection/i }).click();
  await page.getByRole("button", { name: /Choose a model/ }).click();
  await page.getByRole("option", { name: "small" }).click();
  await page.getByRole("searchbox", { name: "Search conversations" }).fill("Request 13");
  await expect(page.getByRole("combobox", { name: "Conversation", exact: true }).getByRole("option")).toHaveCount(1);
  await page.getByRole("button", { name: "Try it" }).click();
  await expect(page.getByRole("status", { name: "Result" })).toContainText("Nobody asked for a refund.");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Make the evaluator" }).click();
  await expect(page.getByText("Version 1 has scored nothing yet")).toBeVisible();

  await page.goto(projectUrl(server, "judged", "conversations"));
  await page.getByRole("button", { name: "Evaluate" }).click();
  await page.getByRole("checkbox", { name: /tool selection/ }).check();
  await expect(page.getByRole("region", { name: "Estimated cost" })).toContainText("20 calls to local/small");
  await page.getByRole("dialog").getByRole("button", { name: "Evaluate" }).click();
  await expect(page.getByText("19 scored, 1 with errors")).toBeVisible();
  await page.getByRole("combobox", { name: "Show" }).selectOption("Errors");
  await page.getByRole("button", { name: /^tool selection error/ }).click();
  await page.getByRole("button", { name: "The judge's reply" }).click();
  await expect(page.getByText("Hard to say, though not incorrect", { exact: true })).toBeVisible();
  await page.keyboard.press("Escape");
  rambling = false;
  await page.getByRole("button", { name: "Retry errors" }).click();
  await expect(page.getByText("pass in 20 conversations")).toBeVisible();

  for (const { id, opening, tool_calls } of await api("/conversations")) {
    const label = tool_calls[0].name === "lookup" || opening === "Request 7" ? "yes" : "no";
    await api("/scores", {
      conversation_id: id,
      name: "tool_selection",
      label,
      author: "Reviewer A",
      explanation: `About ${opening}`,
    });
  }
  await page.getByRole("tab", { name: "Calibration" }).click();
  await expect(page.getByRole("region", { name: "Rates" })).toContainText(
    "90.9% 62.3% to 98.4%10 of 11 that people passed",
  );
  await expect(page.getByRole("region", { name: "Rates" })).toContainText("Corrected pass rate55.0%");
  await expect(page.getByRole("region", { name: "Disagreements" }).getByRole("listitem")).toHaveText([
    /About Request 7.*Nobody asked for a refund/,
  ]);
  await page.getByRole("button", { name: "People no, evaluator incorrect: 9" }).click();
  await expect(page.getByRole("region", { name: /People said no/ }).getByRole("listitem")).toHaveCount(9);
  await expectAccessible(page);
  await model.close();
});

test("a code check's form refuses a bad pattern, maps an input, and saves versions", async ({ page, server }) => {
  await fetch(`${server.url}/api/v1/projects/checked/conversations/import`, { method: "POST", body: chatLog(1) });
  await page.goto(projectUrl(server, "checked", "evaluators?new=regex"));
  await page.getByRole("textbox", { name: "Name" }).fill("50% / 注文");
  await page.getByRole("textbox", { name: "Pattern" }).fill("look(?=up)");
  await page.getByRole("button", { name: "Make the evaluator" }).click();
  await expect(page.getByRole("form", { name: "Definition" }).getByRole("alert")).toContainText("no lookaround");
  await page.getByRole("textbox", { name: "Pattern" }).fill("^lookup$");
  await page.getByRole("button", { name: "Make the evaluator" }).click();

  await page.getByRole("tab", { name: "Definition" }).click();
  await page.getByRole("button", { name: "Try it" }).click();
  await expect(page.getByRole("status", { name: "Result" })).toContainText("does not match");
  await page.getByRole("combobox", { name: "Source of output", exact: true }).selectOption("tool_calls");
  await page.getByRole("textbox", { name: "Keys inside the source of output" }).pressSequentially("0.name");
  await page.getByRole("button", { name: "Try it" }).click();
  await expect(page.getByRole("status", { name: "Result" })).toHaveText('passoutput: "lookup"');
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await expect(page.getByRole("list", { name: "Versions" }).getByRole("listitem")).toHaveText([
    /Version 2.*Changed: mapping/,
    /Version 1/,
  ]);
});
