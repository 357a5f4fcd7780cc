"use client";

import { Settings2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Tick } from "@/components/ui/controls";
import { DialogButton } from "@/components/ui/dialog-button";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Queue, QueueInput } from "@/lib/review/schema";
import { QueueFields } from "./queue-fields";

type Props = { queue: Queue; url: string; onSaved: () => void };

function SettingsDialog({ queue: stored, url, onSaved, onClose }: Props & { onClose: () => void }): ReactNode {
  const router = useRouter();
  const { href } = useProject();
  const [queue, setQueue] = useState<QueueInput>(stored);
  const { busy, error, run } = useAction();
  async function save(): Promise<void> {
    await request(url, "PUT", queue);
    onSaved();
    onClose();
  }
  const remove = (
    <ConfirmButton
      face="Delete the queue"
      title={`Delete “${stored.name}”?`}
      submit="Delete"
      onConfirm={() => request(url, "DELETE").then(() => router.push(`${href}/review`))}
    >
      Its items and drafts go. The answers that it gathered stay on their conversations.
    </ConfirmButton>
  );
  return (
    <FormDialog
      title="Queue settings"
      submit="Save"
      onSubmit={() => run(save)}
      busy={busy}
      error={error}
      onClose={onClose}
      aside={remove}
    >
      <QueueFields queue={queue} onChange={setQueue} />
      <Tick
        checked={queue.closed}
        onTick={(closed) => setQueue({ ...queue, closed })}
        hint="It hands out nothing more, and hides nothing."
      >
        Closed.
      </Tick>
    </FormDialog>
  );
}

export function QueueSettings(props: Props): ReactNode {
  return (
    <DialogButton dialog={(close) => <SettingsDialog {...props} onClose={close} />}>
      <Settings2 /> <span className="max-lg:sr-only">Settings</span>
    </DialogButton>
  );
}
