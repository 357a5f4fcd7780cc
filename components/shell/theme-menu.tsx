"use client";

import { Menu } from "@base-ui/react/menu";
import { Contrast, Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { buttonClass } from "@/components/ui/button";
import { MenuChoice, MenuPopup } from "@/components/ui/menu-popup";
import { setTheme } from "./preferences";

export const THEMES = [
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
  { value: "system", label: "System", icon: Monitor },
];

export function ThemeMenu(): ReactNode {
  const [current, setCurrent] = useState("system");
  return (
    <Menu.Root onOpenChange={() => setCurrent(document.documentElement.dataset.theme ?? "system")}>
      <Menu.Trigger aria-label="Theme" title="Theme" className={buttonClass("icon")}>
        <Contrast className="size-4" />
      </Menu.Trigger>
      <MenuPopup>
        <Menu.RadioGroup value={current} onValueChange={setTheme}>
          {THEMES.map(({ value, label, icon: Icon }) => (
            <MenuChoice key={value} value={value}>
              <Icon className="text-muted" /> {label}
            </MenuChoice>
          ))}
        </Menu.RadioGroup>
      </MenuPopup>
    </Menu.Root>
  );
}
