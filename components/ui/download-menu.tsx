"use client";

import { Menu } from "@base-ui/react/menu";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "./button";
import { MenuPopup } from "./menu-popup";

type Choice = { label: string; hint: string; href: string };

/** `scope` says what the files will hold. */
export function DownloadMenu({ scope, files }: { scope: string; files: Choice[] }): ReactNode {
  return (
    <Menu.Root>
      <Menu.Trigger className={buttonClass("quiet")}>
        <Download /> <span className="max-sm:sr-only">Export</span>
      </Menu.Trigger>
      <MenuPopup>
        <Menu.Group>
          <Menu.GroupLabel className="px-2 py-1.5 text-xs text-muted">{scope}</Menu.GroupLabel>
          {files.map(({ label, hint, href }) => (
            <Menu.LinkItem key={label} href={href} download closeOnClick className="option gap-6">
              {label} <span className="ml-auto text-xs text-muted">{hint}</span>
            </Menu.LinkItem>
          ))}
        </Menu.Group>
      </MenuPopup>
    </Menu.Root>
  );
}
