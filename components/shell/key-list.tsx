"use client";

import { Keyboard, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { KeyHint, ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";
import { Button } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import { SECTIONS } from "./sections";

const ALL = [...SECTIONS.map((section) => section.shortcut), ...Object.values(KEYS)];
const GROUPS = [...new Set(ALL.map((shortcut) => shortcut.group))];

export function KeyList(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <ShortcutButton
        look="icon"
        className="max-md:hidden"
        aria-label={KEYS.help.label}
        shortcut={KEYS.help}
        onPress={() => setOpen(true)}
      >
        <Keyboard className="size-4" />
      </ShortcutButton>
      <Modal label={KEYS.help.label} open={open} onClose={() => setOpen(false)}>
        <div className="overflow-y-auto px-5 pt-3">
          <div className="mb-3 flex items-center justify-between">
            <h2 className="text-base font-medium">{KEYS.help.label}</h2>
            <Button look="icon" className="-mr-1.5" aria-label="Close" onClick={() => setOpen(false)}>
              <X />
            </Button>
          </div>
          <div className="gap-10 sm:columns-2">
            {GROUPS.map((group) => (
              <section key={group} className="break-inside-avoid pb-4">
                <h3 className="mb-1 text-xs text-muted">{group}</h3>
                {ALL.filter((shortcut) => shortcut.group === group).map((shortcut) => (
                  <p key={shortcut.label} className="flex h-6.5 items-center">
                    {shortcut.label} <KeyHint shortcut={shortcut} />
                  </p>
                ))}
              </section>
            ))}
          </div>
        </div>
      </Modal>
    </>
  );
}
