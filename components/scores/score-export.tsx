import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { DownloadMenu } from "@/components/ui/download-menu";

export function ScoreExport({ filter, scope }: { filter: Record<string, string | null>; scope: string }): ReactNode {
  const url = withQuery(`${useProject().api}/scores/export`, filter);
  const files = [
    { label: "CSV", hint: "For a spreadsheet", href: withQuery(url, { format: "csv" }) },
    { label: "JSON Lines", hint: "Nothing cut", href: withQuery(url, { format: "jsonl" }) },
  ];
  return <DownloadMenu scope={`${scope}, with the text that they mark`} files={files} />;
}
