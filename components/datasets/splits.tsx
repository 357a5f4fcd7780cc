import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Group } from "@/components/ui/controls";
import { TagPicker } from "@/components/ui/tag-picker";

export function SplitBadges({ splits }: { splits: string[] }): ReactNode {
  return (
    <span className="flex gap-1 overflow-hidden">
      {splits.map((split) => (
        <Badge key={split}>{split}</Badge>
      ))}
    </span>
  );
}

type Props = { known: string[]; chosen: string[]; onChange: (splits: string[]) => void };

export function SplitPicker({ known, ...props }: Props): ReactNode {
  return (
    <Group name="Splits">
      <TagPicker noun="split" suggestions={known.map((name) => ({ name }))} {...props} />
    </Group>
  );
}
