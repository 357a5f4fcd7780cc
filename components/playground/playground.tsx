"use client";

import { Columns2, Play, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { orElse } from "@/components/api/storage";
import { useProject } from "@/components/api/use-project";
import { ScreenHeader } from "@/components/shell/screen-header";
import { ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";
import { Button } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { stringifyJson } from "@/lib/json/exact";
import type { ChatMessage } from "@/lib/models/chat";
import type { RecordedCall } from "@/lib/prompts/recorded/schema";
import { InputColumn } from "./input-column";
import { ReplyPane } from "./reply-pane";
import { continued, MAX_VARIANTS, requestOf, type Sheet, type Variant } from "./sheet";
import { useReplies } from "./use-replies";
import { useSheet } from "./use-sheet";
import { VariantColumn } from "./variant-column";

export function PlaygroundHeader({ children }: { children?: ReactNode }): ReactNode {
  return (
    <ScreenHeader title="Playground" parent={{ label: "Prompts", href: `${useProject().href}/prompts` }}>
      {children}
    </ScreenHeader>
  );
}

type Props = { storageKey: string; start: Sheet; recorded?: RecordedCall };

export function Playground({ storageKey, start, recorded }: Props): ReactNode {
  const { sheet, edited, setSheet, reset } = useSheet(storageKey, start);
  const replies = useReplies();
  const { variants } = sheet;
  const setVariants = (next: Variant[]): void => setSheet({ ...sheet, variants: next });

  function add(): void {
    const last = variants.at(-1) as Variant;
    setVariants([...variants, { ...last, id: last.id + 1 }]);
  }
  function remove(variant: Variant): void {
    replies.drop(variant);
    setVariants(variants.filter((other) => other !== variant));
  }
  function goOn(reply: ChatMessage): void {
    variants.forEach(replies.drop);
    setSheet({ ...sheet, history: continued(sheet.history, reply) });
  }
  async function startAgain(): Promise<void> {
    variants.forEach(replies.drop);
    reset();
  }
  function isStale(variant: Variant): boolean {
    const asked = replies.of(variant)?.asked;
    return asked !== undefined && orElse(() => stringifyJson(requestOf(sheet, variant)) !== asked, true);
  }

  const again = (
    <>
      <RotateCcw /> Start again
    </>
  );
  return (
    <>
      <PlaygroundHeader>
        {edited && (
          <ConfirmButton face={again} title="Start again?" submit="Discard" onConfirm={startAgain}>
            The input and any edits that you have not saved are discarded.
          </ConfirmButton>
        )}
        <Button look="quiet" disabled={variants.length >= MAX_VARIANTS} onClick={add}>
          <Columns2 /> Add a variant
        </Button>
        <ShortcutButton
          look="primary"
          className="ml-1"
          shortcut={KEYS.run}
          onPress={() => void Promise.all(variants.map((variant) => replies.run(sheet, variant)))}
        >
          <Play /> Run all
        </ShortcutButton>
      </PlaygroundHeader>
      <div className="relative min-h-0 flex-1 overflow-auto lg:flex">
        <InputColumn sheet={sheet} recorded={recorded} onChange={setSheet} />
        {variants.map((variant, at) => (
          <VariantColumn
            key={variant.id}
            letter={String.fromCharCode(65 + at)}
            variant={variant}
            onChange={(next) => setVariants(variants.with(at, next))}
            onRemove={variants.length > 1 ? () => remove(variant) : undefined}
          >
            <ReplyPane
              reply={replies.of(variant)}
              stale={isStale(variant)}
              run={() => replies.run(sheet, variant)}
              stop={() => replies.drop(variant)}
              goOn={goOn}
            />
          </VariantColumn>
        ))}
      </div>
    </>
  );
}
