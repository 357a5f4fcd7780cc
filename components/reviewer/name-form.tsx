"use client";

import { UserRound } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useSWRConfig } from "swr";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Labelled } from "@/components/ui/form-dialog";
import { EmptyState, ErrorState, Skeleton } from "@/components/ui/states";
import type { User } from "@/lib/users/schema";
import { ME, useReviewer } from "./use-reviewer";

/** Asks once for the name that this browser's annotations will carry. */
export function NameForm({ onDone }: { onDone?: () => void }): ReactNode {
  const [name, setName] = useState(useReviewer().data?.name ?? "");
  const { mutate } = useSWRConfig();
  const action = useAction();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  async function save(): Promise<void> {
    await request(ME, "POST", { name });
    // What was fetched under another name may hold scores that this one should not see yet.
    await mutate((key) => /\/(scores|agreement|failure-modes)\b/.test(String(key)), undefined);
    await mutate(ME);
    onDone?.();
  }
  return (
    <form
      className="space-y-2 text-left text-sm"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(save);
      }}
    >
      <Labelled name="Your name" hint="It goes on your annotations. Use the same one on any other browser.">
        <span className="flex gap-2">
          <input
            ref={input}
            required
            maxLength={128}
            autoComplete="name"
            className="field flex-1"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Button type="submit" look="primary">
            Continue
          </Button>
        </span>
      </Labelled>
      <Problem error={action.error} />
    </form>
  );
}

/** A screen that needs to know who is reviewing. */
export function WithReviewer({ children }: { children: (reviewer: User) => ReactNode }): ReactNode {
  const { data: reviewer, error, mutate } = useReviewer();
  if (reviewer) return children(reviewer);
  if (reviewer === null) return <EmptyState icon={UserRound} title="Who is reviewing?" actions={<NameForm />} />;
  return error ? (
    <ErrorState title="Your name could not be loaded" error={error} retry={mutate} />
  ) : (
    <Skeleton label="Loading" />
  );
}
