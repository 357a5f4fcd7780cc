import type { Column } from "@/components/lists/list-table";
import type { ConversationRow } from "./list-context";

const HAS_VALUE: Record<string, (row: ConversationRow) => boolean> = {
  scores: (row) => row.scores.length > 0,
  model: (row) => row.models.length > 0,
  tokens: (row) => row.input_tokens !== null || row.output_tokens !== null,
  cost: (row) => row.known_cost !== null,
  duration: (row) => row.duration_ms !== null,
};

/** A chat log has no usage or times, and columns of nothing but "unknown" would crowd out what it does have. */
export function filledColumns(columns: Column<ConversationRow>[], rows: ConversationRow[]): Column<ConversationRow>[] {
  return columns.filter(({ id = "" }) => {
    const hasValue = HAS_VALUE[id];
    return !hasValue || rows.some(hasValue);
  });
}
