"use client";

import { Menu } from "@base-ui/react/menu";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

export function MenuPopup({ children }: { children: ReactNode }): ReactNode {
  return (
    <Menu.Portal>
      <Menu.Positioner sideOffset={4} align="start" className="z-50">
        <Menu.Popup className="popup max-h-(--available-height) max-w-80 min-w-48 overflow-y-auto p-1">
          {children}
        </Menu.Popup>
      </Menu.Positioner>
    </Menu.Portal>
  );
}

export function MenuChoice({ value, children }: { value: string; children: ReactNode }): ReactNode {
  return (
    <Menu.RadioItem value={value} closeOnClick className="option">
      {children}
      <Menu.RadioItemIndicator className="ml-auto">
        <Check />
      </Menu.RadioItemIndicator>
    </Menu.RadioItem>
  );
}
