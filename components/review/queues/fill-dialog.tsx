"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { request, requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import type { Scope } from "@/components/conversations/scope";
import { Select } from "@/components/ui/controls";
import { DialogButton } from "@/components/ui/dialog-button";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import type { Queue } from "@/lib/review/schema";
import { FillFields, fillOf, newFilling } from "./fill-fields";
import { NEW_QUEUE, QueueFields, ReviewerPicker } from "./queue-fields";

type Props = {
  /** What the list has selected or filtered. */
  scope?: Scope;
  /** The queue to add to. Without one, the dialog makes a queue, or from the list offers those that exist. */
  queueId?: string;
  onClose: () => void;
};

function FillDialog({ scope, queueId, onClose }: Props): ReactNode {
  const router = useRouter();
  const project = useProject();
  const url = `${project.api}/queues`;
  const open = useList<Queue>(scope ? url : null).data?.filter(({ closed }) => !closed) ?? [];
  const [target, setTarget] = useState(queueId ?? "");
  const [queue, setQueue] = useState(NEW_QUEUE);
  const [filling, setFilling] = useState(() => newFilling(scope));
  const { busy, error, run } = useAction();
  async function save(): Promise<void> {
    const fill = { ...fillOf(filling), picked_from: scope?.pickedFrom };
    if (target) await request(`${url}/${target}/fills`, "POST", fill);
    const id = target || (await requestRecord<Queue>(url, "POST", { ...queue, fill: { ...fill, reviewers: [] } })).id;
    router.push(`${project.href}/review/queues/${id}`);
    onClose();
  }
  const title = scope?.picked
    ? `Queue ${scope.words}`
    : scope
      ? "Queue for review"
      : queueId
        ? "Add conversations"
        : "New queue";
  return (
    <FormDialog
      title={title}
      submit={target ? "Add to the queue" : "Make the queue"}
      onSubmit={() => run(save)}
      busy={busy}
      error={error}
      onClose={onClose}
    >
      <FillFields filling={filling} scope={scope} onChange={setFilling} />
      {open.length > 0 && (
        <Labelled name="Into">
          <Select
            options={[["", "A new queue"], ...open.map(({ id, name }): [string, string] => [id, name])]}
            value={target}
            onPick={setTarget}
          />
        </Labelled>
      )}
      {target ? (
        <ReviewerPicker
          name="Assign these to (the queue's reviewers, if none are named)"
          chosen={filling.reviewers}
          onChange={(reviewers) => setFilling({ ...filling, reviewers })}
        />
      ) : (
        <QueueFields queue={queue} onChange={setQueue} />
      )}
    </FormDialog>
  );
}

type ButtonProps = Omit<Props, "onClose"> & { look?: "quiet" | "primary"; onDone?: () => void; children: ReactNode };

export function FillButton({ look, onDone, children, ...props }: ButtonProps): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <FillDialog
      {...props}
      onClose={() => {
        close();
        onDone?.();
      }}
    />
  );
  return (
    <DialogButton look={look} dialog={dialog}>
      {children}
    </DialogButton>
  );
}
