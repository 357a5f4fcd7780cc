"use client";

import { CircleCheck, File as FileIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { UploadProgress } from "@/components/api/upload";
import { projectPaths } from "@/components/api/use-project";
import { formatBytes, formatCount, plural } from "@/components/format/numbers";
import { Problem } from "@/components/ui/callout";
import { DropZone } from "@/components/ui/drop-zone";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Import } from "@/lib/imports/schema";
import { ImportNotes } from "./import-notes";
import { ImportPreview } from "./import-preview";
import { type Upload, useImport } from "./use-import";

export const IMPORT_FORMATS = "Conversation JSON, OpenAI or Anthropic chat logs, or OTLP traces, as JSON or JSON Lines";

function inWords({ phase, done, total }: UploadProgress): string {
  if (phase === "waiting") return "Waiting for another import to end";
  const doing = { sending: "Sending", checking: "Checking", writing: "Writing", assembling: "Assembling" }[phase];
  const amount = phase === "sending" || phase === "checking" ? formatBytes : formatCount;
  return `${doing} ${amount(done)} of ${amount(total)}`;
}

function Done({ result: { imported, duplicates, unit, conversations, notes } }: { result: Import }): ReactNode {
  return (
    <>
      <p role="status" className="flex items-center gap-2">
        <CircleCheck className="text-good" /> Imported {plural(imported, unit)}
        {unit !== "conversation" && conversations ? `, in ${plural(conversations, "conversation")}.` : "."}
        {duplicates > 0 && ` ${formatCount(duplicates)} ${duplicates === 1 ? "was" : "were"} already here.`}
      </p>
      <ImportNotes notes={notes} />
    </>
  );
}

/** A server that is out of reach may have finished, and spans are kept as they are written. */
function asideWords(job: Upload | undefined, error: Error | undefined, ready: Import | undefined): string | undefined {
  if (error) return job?.preview ? "Nothing was imported." : "It is safe to try again: nothing is imported twice.";
  return ready?.imported === 0 ? "This file has nothing new." : undefined;
}

/** The counts are those of the project that the preview was made for. */
function submitWords({ imported, unit }: Import, otherProject: boolean): string | undefined {
  if (otherProject) return "Import";
  return imported > 0 ? `Import ${plural(imported, unit)}` : undefined;
}

type Props = {
  project: string;
  /** Whether the person may choose another project. */
  nameable?: boolean;
  file: File | undefined;
  /** With the project's name when something was imported into it. */
  onClose: (importedInto?: string) => void;
};

/** Reads a file once to show what it holds, and again to import it. */
export function ImportDialog({ project: initial, nameable, file: dropped, onClose }: Props): ReactNode {
  const [project, setProject] = useState(initial);
  const name = project.trim() || initial;
  const sending = (file: File, preview: boolean): Upload => ({ file, preview, api: projectPaths(name).api });
  const [job, setJob] = useState(() => dropped && sending(dropped, true));
  const { progress, result, error } = useImport(job);
  const ready = job?.preview && result ? result : undefined;
  const done = job?.preview === false ? result : undefined;
  const unstoppable = job?.spans && (progress?.phase === "writing" || progress?.phase === "assembling");
  return (
    <FormDialog
      title="Import conversations"
      onClose={() => onClose(done || unstoppable ? name : undefined)}
      cancel={done ? "Done" : unstoppable ? "Continue in the background" : "Cancel"}
      submit={ready && submitWords(ready, job?.api !== projectPaths(name).api)}
      onSubmit={() => job && ready && setJob({ ...sending(job.file, false), spans: ready.unit !== "conversation" })}
      aside={asideWords(job, error, ready)}
    >
      {job && (
        <p className="flex items-center gap-2">
          <FileIcon className="text-muted" /> <span className="truncate font-medium">{job.file.name}</span>
          <span className="shrink-0 text-muted">{formatBytes(job.file.size)}</span>
        </p>
      )}
      {job && !result && !error && (
        <ProgressBar done={progress?.done ?? 0} total={progress?.total ?? 0}>
          {progress ? inWords(progress) : "Starting"}
        </ProgressBar>
      )}
      <Problem error={error} />
      {(!job || error) && <DropZone onFile={(file) => setJob(sending(file, true))}>{IMPORT_FORMATS}</DropZone>}
      {ready && <ImportPreview preview={ready} />}
      {ready && nameable && (
        <Labelled name="Into the project">
          <input className="field" value={project} onChange={({ target }) => setProject(target.value)} />
        </Labelled>
      )}
      {done && <Done result={done} />}
    </FormDialog>
  );
}
