"use client";

import { FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { withQuery } from "@/components/api/client";
import { upload } from "@/components/api/upload";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { ONCE, useRecord } from "@/components/api/use-record";
import { formatCount, plural } from "@/components/format/numbers";
import { ScoreBadge } from "@/components/scores/score-badge";
import { Button } from "@/components/ui/button";
import { Callout, Problem } from "@/components/ui/callout";
import { Group, Select, Tick, ticked } from "@/components/ui/controls";
import { DropZone, useFileDrop } from "@/components/ui/drop-zone";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import type { Suggestion } from "@/lib/conversations/filter";
import { distinct } from "@/lib/lists/group";
import type { LabelImport } from "@/lib/scores/import/schema";

type Mapped = LabelImport["mapping"];

const MATCHES: [string, string][] = [
  ["conversation_id", "The conversation's id"],
  ["session_id", "A session id"],
  ["trace_id", "A trace id"],
  ["span_id", "A span id"],
];

function urlOf(api: string, { score_keys: keys = [], ...rest }: Mapped, preview: boolean): string {
  return withQuery(`${api}/scores/import?${new URLSearchParams(keys.map((key) => ["score_keys", key]))}`, {
    ...rest,
    guess: `${rest.match === undefined}`,
    preview: `${preview}`,
  });
}

function MappingFields({
  columns,
  mapping,
  onChange,
}: {
  columns: string[];
  mapping: Mapped;
  onChange: (mapping: Mapped) => void;
}): ReactNode {
  const { data: pairs = [] } = useRecord<Suggestion[]>(`${useProject().api}/conversations/suggestions?facet=meta`);
  const metaKeys = distinct(pairs.map(({ value }) => value.split("=")[0])).sort();
  const column = (name: string, key: "id_key" | "author_key" | "explanation_key"): ReactNode => (
    <Labelled name={name}>
      <Select
        options={[["", "No column"], ...columns.map((one): [string, string] => [one, one])]}
        value={mapping[key] ?? ""}
        onPick={(one) => onChange({ ...mapping, [key]: one || undefined })}
      />
    </Labelled>
  );
  const { score_keys: keys, id_key, author_key, explanation_key } = mapping;
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        {column("Each row is about", "id_key")}
        <Labelled name="Which holds">
          <Select
            options={[...MATCHES, ...metaKeys.map((key): [string, string] => [`meta.${key}`, `The metadata's ${key}`])]}
            value={mapping.match}
            onPick={(match) => onChange({ ...mapping, match })}
          />
        </Labelled>
        {column("Author", "author_key")}
        {column("Explanation", "explanation_key")}
      </div>
      {keys && (
        <Group name="Columns with labels">
          <div className="flex flex-wrap gap-x-5">
            {columns.map(
              (one) =>
                ![id_key, author_key, explanation_key].includes(one) && (
                  <Tick
                    key={one}
                    checked={keys.includes(one)}
                    onTick={(on) => onChange({ ...mapping, score_keys: ticked(keys, one, on) })}
                  >
                    {one}
                  </Tick>
                ),
            )}
          </div>
        </Group>
      )}
    </>
  );
}

function Outcome({
  result: { imported, replaced, unchanged, waiting, sample, notes },
}: {
  result: LabelImport;
}): ReactNode {
  return (
    <div className="space-y-2">
      <p role="status">
        {plural(imported, "new label")}
        {replaced > 0 && `, ${formatCount(replaced)} in place of earlier ones`}
        {unchanged > 0 && `, ${formatCount(unchanged)} already here`}.
      </p>
      {waiting > 0 && (
        <Callout tone="warn">
          {plural(waiting, "label")} match no conversation yet, and will wait for theirs. Check the first two fields if
          you did not expect that.
        </Callout>
      )}
      {notes.map((note) => (
        <p key={note} className="text-xs text-muted">
          {note}
        </p>
      ))}
      <ul aria-label="The first labels" className="flex flex-wrap gap-x-3 gap-y-1">
        {sample.map((score) => (
          <li key={score.id} className="flex max-w-full items-center gap-1.5 text-xs text-muted">
            <ScoreBadge score={score} /> {score.author}
          </li>
        ))}
      </ul>
    </div>
  );
}

function LabelImportDialog({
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

export function LabelImportButton({ onImported }: { onImported: () => void }): ReactNode {
  const [open, setOpen] = useState<{ file?: File }>();
  useFileDrop((file) => setOpen({ file }), !open);
  function close(imported?: boolean): void {
    setOpen(undefined);
    if (imported) onImported();
  }
  return (
    <>
      <Button look="quiet" onClick={() => setOpen({})}>
        <FileUp /> <span className="max-sm:sr-only">Import labels</span>
      </Button>
      {open && <LabelImportDialog dropped={open.file} onClose={close} />}
    </>
  );
}
