import type { ReactNode } from "react";
import { ToolChips } from "@/components/conversations/tool-chips";
import { formatCount, plural } from "@/components/format/numbers";
import { Fact, Facts } from "@/components/ui/facts";
import type { Import } from "@/lib/imports/schema";
import { ImportNotes } from "./import-notes";

export function ImportPreview({ preview }: { preview: Import }): ReactNode {
  const { format, encoding, imported, duplicates, unit, notes, sample = [] } = preview;
  return (
    <>
      <Facts>
        <Fact name="Read as">{format}</Fact>
        <Fact name="Encoding">{encoding}</Fact>
        <Fact name="New">{plural(imported, unit)}</Fact>
        {duplicates > 0 && <Fact name="Already here">{formatCount(duplicates)}</Fact>}
      </Facts>
      <ImportNotes notes={notes} />
      {unit === "span" && imported > 0 && (
        <p className="text-muted">Spans are assembled into conversations once they are imported.</p>
      )}
      {sample.length > 0 && (
        <table aria-label="The first conversations" className="plain-table table-fixed">
          <thead>
            <tr>
              <th>Opening request</th>
              <th className="w-2/5">Tools called</th>
              <th className="w-18 text-right">Messages</th>
            </tr>
          </thead>
          <tbody>
            {sample.map((summary) => (
              <tr key={summary.id}>
                <td className="truncate">{summary.opening ?? summary.name ?? "No user message"}</td>
                <td>
                  <ToolChips summary={summary} />
                </td>
                <td className="text-right text-muted tabular-nums">{formatCount(summary.message_count)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
