import { useEffect, useState } from "react";
import { request } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { stringifyJson } from "@/lib/json/exact";
import type { Completion } from "@/lib/models/chat";
import { requestOf, type Sheet, type Variant } from "./sheet";

/** `asked` is the request as text, by which a reply is known to be out of date. */
export type Reply = { waiting?: boolean; asked?: string; completion?: Completion; error?: Error };

export type Replies = {
  of: (variant: Variant) => Reply | undefined;
  run: (sheet: Sheet, variant: Variant) => Promise<void>;
  /** Stops waiting, which also ends the call on the server, and forgets the reply. */
  drop: (variant: Variant) => void;
};

export function useReplies(): Replies {
  const url = `${useProject().api}/completions`;
  const [replies, setReplies] = useState<Record<number, Reply | undefined>>({});
  const [calls] = useState(() => new Map<number, AbortController>());
  useEffect(
    () => () => {
      for (const call of calls.values()) call.abort();
    },
    [calls],
  );
  const show = (id: number, reply?: Reply): void => setReplies((all) => ({ ...all, [id]: reply }));

  async function run(sheet: Sheet, variant: Variant): Promise<void> {
    const call = new AbortController();
    calls.get(variant.id)?.abort();
    calls.set(variant.id, call);
    show(variant.id, { waiting: true });
    try {
      const sent = requestOf(sheet, variant);
      const { data } = await request<{ data: Completion }>(url, "POST", sent, { signal: call.signal });
      if (!call.signal.aborted) show(variant.id, { completion: data, asked: stringifyJson(sent) });
    } catch (error) {
      if (!call.signal.aborted) show(variant.id, { error: error as Error });
    }
  }
  function drop({ id }: Variant): void {
    calls.get(id)?.abort();
    show(id);
  }
  return { of: ({ id }) => replies[id], run, drop };
}
