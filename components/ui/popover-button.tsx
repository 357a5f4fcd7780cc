"use client";

import { Popover } from "@base-ui/react/popover";
import type { ReactNode } from "react";

type Props = {
  label: string;
  face: ReactNode;
  className: string;
  open: boolean;
  onOpen: (open: boolean) => void;
  children: ReactNode;
};

/** A button that opens a small panel. */
export function PopoverButton({ label, face, className, open, onOpen, children }: Props): ReactNode {
  return (
    <Popover.Root open={open} onOpenChange={onOpen}>
      <Popover.Trigger className={className}>{face}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner sideOffset={6} align="start" className="z-50">
          <Popover.Popup aria-label={label} className="popup flex max-h-(--available-height) w-76 flex-col">
            {children}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
