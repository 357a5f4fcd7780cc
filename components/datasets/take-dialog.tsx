"use client";

import { Database } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { ONCE } from "@/components/api/use-record";
import type { Scope } from "@/components/conversations/scope";
import { formatCount, plural } from "@/components/format/numbers";
import { ButtonLink } from "@/components/ui/button";
import { Input, Select, Tick } from "@/components/ui/controls";
import { DialogButton } from "@/components/ui/dialog-button";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import { oneLine } from "@/components/values/shapes";
import type { Message } from "@/lib/conversations/schema";
import type { Taken, TakingPreview } from "@/lib/datasets/recorded/schema";
import type { Dataset } from "@/lib/datasets/schema";
import { idOf, placesOf, wordsOf } from "@/lib/scores/places";
import { Sample } from "./example/parts";
import { SplitPicker } from "./splits";

const AT = "at ";
const TURNS: [string, string][] = [
  ["first", "The corrected turns, or else the first"],
  ["last", "The corrected turns, or else the last"],
  ["corrected", "Only corrected turns"],
  ["all", "Every turn"],
];

function placeOptions(messages: Message[]): [string, string][] {
  return placesOf(messages.filter(({ role, superseded }) => role !== "system" && !superseded)).map((place) => {
    const kind = place.step ? "\u2003Step" : place.message.role === "user" ? "User" : "Reply";
    return [AT + idOf(place), `${kind}: ${oneLine(wordsOf(place))}`];
  });
}

function Done({
  taken: { dataset, added, updated, duplicates },
  onClose,
}: {
  taken: Taken;
  onClose: () => void;
}): ReactNode {
  const link = (
    <ButtonLink className="text-ink" href={`${useProject().href}/datasets/${dataset.id}`}>
      Open the dataset
    </ButtonLink>
  );
  return (
    <FormDialog title={dataset.name} cancel="Close" aside={link} onClose={onClose}>
      <p role="status">
        {plural(added, "example")} added
        {updated > 0 && `, ${formatCount(updated)} given a newer correction`}
        {duplicates > 0 && `, ${formatCount(duplicates)} already there`}. Version {dataset.version} has{" "}
        {formatCount(dataset.example_count)}.
      </p>
    </FormDialog>
  );
}

/** On a conversation's screen, its `messages` are offered too, starting from the one that is `selected`. */
type Props = { scope: Scope; messages?: Message[]; selected?: string | null };

function TakeDialog({ scope, messages, selected, onClose }: Props & { onClose: () => void }): ReactNode {
  const url = `${useProject().api}/datasets`;
  const { data: datasets = [] } = useList<Dataset>(url);
  const options = [...TURNS, ...placeOptions(messages ?? [])];
  const [what, setWhat] = useState(options.find(([value]) => value === AT + selected)?.[0] ?? "first");
  const [recorded, setRecorded] = useState(true);
  const [picked, pick] = useState<string>();
  const [name, setName] = useState("");
  const [splits, setSplits] = useState<string[]>([]);
  const [taken, setTaken] = useState<Taken>();
  const { busy, error, run } = useAction();
  const target = picked === undefined ? datasets[0] : datasets.find(({ id }) => id === picked);
  const taking = {
    query: scope.query,
    recorded,
    ...(what.startsWith(AT) ? { at: what.slice(AT.length) } : { turns: what }),
  };
  const checked = useSWR<TakingPreview, Error>(
    [url, taking],
    () => requestRecord(`${url}/from-conversations/preview`, "POST", taking),
    {
      ...ONCE,
      keepPreviousData: true,
      dedupingInterval: 0,
    },
  );
  const preview = checked.error ? undefined : checked.data;
  const save = (): Promise<void> =>
    requestRecord<Taken>(`${url}/from-conversations`, "POST", { ...taking, splits, name: target?.name ?? name }).then(
      setTaken,
    );
  if (taken) return <Done taken={taken} onClose={onClose} />;
  const counts =
    preview &&
    `${formatCount(preview.corrected)} with a correction${preview.skipped > 0 ? `; ${plural(preview.skipped, "conversation")} gave none` : ""}`;
  return (
    <FormDialog
      title={messages ? "Add to a dataset" : `Add to a dataset: ${scope.words}`}
      submit={preview?.example_count ? `Add ${plural(preview.example_count, "example")}` : undefined}
      aside={checked.isValidating ? "Reading the conversations…" : counts}
      onSubmit={() => run(save)}
      busy={busy}
      error={error ?? checked.error}
      onClose={onClose}
    >
      <div className="grid auto-cols-fr gap-3 sm:grid-flow-col">
        <Labelled name="Into">
          <Select
            options={[...datasets.map((one): [string, string] => [one.id, one.name]), ["", "A new dataset"]]}
            value={target?.id ?? ""}
            onPick={pick}
          />
        </Labelled>
        {!target && (
          <Labelled name="Name">
            <Input required maxLength={200} value={name} onText={setName} />
          </Labelled>
        )}
      </div>
      <Labelled
        name="Take"
        hint="A turn is what the user said and all that the agent did about it. A step is one model call."
      >
        <Select options={options} value={what} onPick={setWhat} />
      </Labelled>
      <Tick checked={recorded} onTick={setRecorded} hint="A reviewer's correction is always expected.">
        Where nobody corrected the agent, expect what it did.
      </Tick>
      <SplitPicker known={target?.splits ?? []} chosen={splits} onChange={setSplits} />
      {preview?.sample && <Sample example={{ ...preview.sample, metadata: {} }} />}
    </FormDialog>
  );
}

export function TakeButton(props: Props): ReactNode {
  return (
    <DialogButton
      aria-label="Add to a dataset"
      title="Add to a dataset"
      dialog={(close) => <TakeDialog {...props} onClose={close} />}
    >
      <Database /> <span className="max-lg:hidden">Dataset</span>
    </DialogButton>
  );
}
