"use client";

import { Dialog } from "@base-ui/react/dialog";
import type { ReactNode } from "react";

type Props = { label: string; open: boolean; onClose: () => void; keepOnOutsideClick?: boolean; children: ReactNode };

export function Modal({ label, open, onClose, keepOnOutsideClick, children }: Props): ReactNode {
  return (
    <Dialog.Root open={open} onOpenChange={onClose} disablePointerDismissal={keepOnOutsideClick}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 z-40 bg-scrim" />
        <Dialog.Popup
          aria-label={label}
          className="popup fixed inset-x-3 top-[12dvh] z-50 mx-auto flex max-h-[76dvh] max-w-2xl flex-col overflow-hidden"
        >
          {children}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
