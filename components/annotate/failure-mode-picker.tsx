"use client";

import type { ReactNode } from "react";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { ONCE } from "@/components/api/use-record";
import type { Shortcut } from "@/components/shortcuts/keys";
import { TagPicker } from "@/components/ui/tag-picker";
import type { FailureMode } from "@/lib/review/failure-modes";

type Props = { chosen: string[]; onChange: (chosen: string[]) => void; shortcut?: Shortcut };

export function FailureModePicker(props: Props): ReactNode {
  const { data = [], mutate } = useList<FailureMode>(`${useProject().api}/failure-modes`, {
    ...ONCE,
    revalidateIfStale: false,
  });
  const suggestions = data.map(({ name, conversations }) => ({ name, count: conversations }));
  return <TagPicker noun="failure mode" suggestions={suggestions} onOpen={mutate} {...props} />;
}
