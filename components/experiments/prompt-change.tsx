"use client";

import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { useRecord } from "@/components/api/use-record";
import { PromptDiff } from "@/components/prompts/prompt-diff";
import { Problem } from "@/components/ui/callout";
import type { Variant } from "@/lib/experiments/schema";
import type { Prompt } from "@/lib/prompts/schema";
import { promptOf } from "./words";

/** How the candidate's prompt differs from the baseline's, if it does. */
export function PromptChange({
  baseline,
  candidate,
}: {
  baseline: Variant | undefined;
  candidate: Variant | undefined;
}): ReactNode {
  const { api } = useProject();
  const differ = baseline?.prompt && candidate?.prompt && promptOf(baseline) !== promptOf(candidate);
  const urlOf = (variant: Variant | undefined): string | null =>
    differ && variant?.prompt
      ? withQuery(`${api}/prompts/${encodeURIComponent(variant.prompt)}`, { version: variant.prompt_version })
      : null;
  const before = useRecord<Prompt>(urlOf(baseline));
  const after = useRecord<Prompt>(urlOf(candidate));
  if (!differ) return null;
  return (
    <section aria-label="The prompts' difference" className="space-y-2">
      <h2 className="font-medium">
        From {promptOf(baseline)} to {promptOf(candidate)}
      </h2>
      {before.data && after.data && <PromptDiff before={before.data} after={after.data} />}
      <Problem error={before.error ?? after.error} />
    </section>
  );
}
