import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useServer } from "@/e2e/support/client";

const client = useServer();

test("tau-bench's airline runs give the figures that its authors publish", async () => {
  const file = readFileSync(path.join(process.env.TOOLMARK_CORPUS, "public/tau-bench/gpt-4o-airline.json"));
  const query = "name=airline&example_key=task_id&repetition_key=trial&score_keys=reward";
  const { data } = await (
    await client.post(file, {}, `${client.projectUrl("tau")}/experiments/import?${query}`)
  ).json();
  expect(data.status).toBe("completed");
  expect((await client.get("tau", `/experiments/${data.id}`)).data.variants[0].scores.reward).toEqual({
    mean: expect.closeTo(0.42, 9),
    ci_low: expect.closeTo(0.3151, 4),
    ci_high: expect.closeTo(0.5249, 4),
    examples: 50,
    scored: 200,
    errors: 0,
    pass_k: [0.42, 0.273, 0.22, 0.2].map((p) => expect.closeTo(p, 3)),
  });
  expect(
    (
      await client.get(
        "tau",
        "/conversations?source=experiment&tool=cancel_reservation&without_earlier=get_user_details",
      )
    ).total,
  ).toBe(15);
});
