import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useServer } from "@/e2e/support/client";

const client = useServer();

test("Krippendorff's codings, a row a rater, give his published alpha", async () => {
  const text = readFileSync(path.join(process.env.TOOLMARK_CORPUS, "public/evalica/codings.csv"), "utf8");
  for (const [rater, row] of text.trim().split(/\r?\n/).entries()) {
    for (const [unit, label] of row.split(",").entries()) {
      const score = { session_id: `unit ${unit}`, name: "code", author: `Coder ${rater}`, label };
      if (label) await client.post(JSON.stringify(score), {}, `${client.projectUrl("codings")}/scores`);
    }
  }
  expect((await client.get("codings", "/agreement?name=code")).data).toMatchObject({
    items: 11,
    single_items: 1,
    raters: 4,
    krippendorff_alpha: expect.closeTo(0.743421, 6),
    cohen_kappa: null,
  });
});
