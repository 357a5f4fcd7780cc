"use client";

import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { withQuery } from "@/components/api/client";
import { upload } from "@/components/api/upload";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { ONCE } from "@/components/api/use-record";
import { plural } from "@/components/format/numbers";
import { Problem } from "@/components/ui/callout";
import { DropZone } from "@/components/ui/drop-zone";
import { FormDialog } from "@/components/ui/form-dialog";
import type { LabelImport } from "@/lib/scores/import/schema";
import { type Mapped, MappingFields } from "./mapping-fields";
import { Outcome } from "./outcome";

function urlOf(api: string, { score_keys: keys = [], ...rest }: Mapped, preview: boolean): string {
  return withQuery(`${api}/scores/import?${new URLSearchParams(keys.map((key) => ["score_keys", key]))}`, {
    ...rest,
    guess: `${rest.match === undefined}`,
    preview: `${preview}`,
  });
}

export function LabelImportDialog({
  dropped,
  onClose,
}: {
  dropped: File | undefined;
  onClose: (imported?: boolean) => void;
}): ReactNode {
  const { api } = useProject();
  const [file, setFile] = useState(dropped);
  const [chosen, choose] = useState<Mapped>();
  const { busy, error, run } = useAction();
  const key = file && [urlOf(api, chosen ?? {}, true), file.name, file.size, file.lastModified];
  const preview = useSWR<LabelImport, Error>(key, () => upload(urlOf(api, chosen ?? {}, true), file as File), {
    ...ONCE,
    keepPreviousData: true,
    dedupingInterval: 0,
  });
  const result = preview.error ? undefined : preview.data;
  const mapping = chosen ?? result?.mapping;
  const count = result && !result.problem && !preview.isValidating ? result.imported + result.replaced : 0;
  const save = (): Promise<void> => upload(urlOf(api, mapping ?? {}, false), file as File).then(() => onClose(true));
  function take(next: File): void {
    setFile(next);
    choose(undefined);
  }
  return (
    <FormDialog
      title={file ? `Import labels from ${file.name}` : "Import labels"}
      submit={count > 0 ? `Import ${plural(count, "label")}` : undefined}
      onSubmit={() => count > 0 && run(save)}
      busy={busy}
      error={error ?? preview.error}
      onClose={() => onClose()}
      aside={preview.isValidating && "Checking the file…"}
    >
      {result && mapping && <MappingFields columns={result.columns} mapping={mapping} onChange={choose} />}
      {result && (result.problem ? <Problem error={result.problem} /> : <Outcome result={result} />)}
      {(!result || result.problem) && (
        <DropZone onFile={take}>
          CSV, TSV, xlsx, JSON or JSON Lines, with a column for each question or a row for each score
        </DropZone>
      )}
    </FormDialog>
  );
}
