import { db } from "@/lib/db/client";
import { addTo, groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { currentRubrics } from "@/lib/rubrics/store";
import { visibleIn } from "@/lib/scores/queries/visible";
import { cohenKappa, intervalAlpha, nominalAlpha } from "@/lib/stats/agreement";
import { humanLabels, isDisputed, labelledTargets, type Rating } from "./labels";
import type { Agreement, AgreementQuery, Pair } from "./schema";

const MAX_TABLED_RATERS = 30;

function pairsOf(items: Rating[][], raters: string[]): Pair[] {
  const shared = new Map<string, [string, string][]>();
  for (const item of items) {
    const tabled = raters.flatMap((name) => item.find(({ rater }) => rater === name) ?? []);
    for (const [index, a] of tabled.entries()) {
      for (const b of tabled.slice(index + 1)) addTo(shared, JSON.stringify([a.rater, b.rater]), [a.label, b.label]);
    }
  }
  return [...shared].map(([names, labels]) => {
    const kappa = cohenKappa(labels);
    const cells = [...groupBy(labels, (pair) => JSON.stringify(pair)).values()];
    return {
      raters: JSON.parse(names),
      items: labels.length,
      agreed: labels.filter(([a, b]) => a === b).length,
      cohen_kappa: kappa.value,
      kappa_interval: kappa.interval,
      table: cells.map((cell) => ({ labels: cell[0] as [string, string], count: cell.length })),
    };
  });
}

async function hidesSome(project: Project, query: AgreementQuery): Promise<boolean> {
  if (!project.viewer) return false;
  const hidden = await db().$queryRaw<unknown[]>`
    SELECT 1 FROM scores s WHERE ${visibleIn({ ...project, viewer: undefined })} AND ${humanLabels(query)}
      AND NOT (${visibleIn(project)}) LIMIT 1`;
  return hidden.length > 0;
}

/** How far people agree on one score name. Settled labels take no part: they would agree with someone by design. */
export async function measureAgreement(project: Project, query: AgreementQuery): Promise<Agreement> {
  const targets = await labelledTargets(project, query);
  const items = targets.map(({ ratings }) => ratings).filter((ratings) => ratings.length > 1);
  const raters = [...groupBy(items.flat(), ({ rater }) => rater)].sort(([, a], [, b]) => b.length - a.length);
  const names = raters
    .slice(0, MAX_TABLED_RATERS)
    .map(([name]) => name)
    .sort();
  const pairs = pairsOf(items, names);
  const only = raters.length === 2 ? pairs[0] : undefined;
  const alpha = nominalAlpha(items.map((ratings) => ratings.map(({ label }) => label)));
  const isScale = (await currentRubrics(project)).get(query.name)?.type === "scale";
  const scale = intervalAlpha(isScale ? items.map((ratings) => ratings.flatMap(({ value }) => value ?? [])) : []);
  const disputed = targets.filter(isDisputed);
  return {
    items: items.length,
    raters: raters.length,
    krippendorff_alpha: alpha.value,
    alpha_interval: alpha.interval,
    cohen_kappa: only?.cohen_kappa ?? null,
    kappa_interval: only?.kappa_interval ?? null,
    scale_alpha: scale.value,
    scale_interval: scale.interval,
    single_items: targets.filter(({ ratings }) => ratings.length === 1).length,
    disagreements: disputed.length,
    settled: disputed.filter(({ settled }) => settled).length,
    partial: await hidesSome(project, query),
    rater_names: names,
    pairs,
  };
}
