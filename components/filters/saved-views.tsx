"use client";

import { Command } from "cmdk";
import { Bookmark, Check, Plus, Trash2 } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { ONCE } from "@/components/api/use-record";
import { buttonClass } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Picker } from "@/components/ui/picker";
import { PopoverButton } from "@/components/ui/popover-button";
import type { View } from "@/lib/views/schema";

function canonical(query: string): string {
  const params = new URLSearchParams(query);
  params.sort();
  return params.toString();
}

/** `query` is the filters that are set now. */
export function SavedViews({ query }: { query: string }): ReactNode {
  const router = useRouter();
  const path = usePathname();
  const url = `${useProject().api}/views`;
  const { data: views = [], mutate } = useList<View>(url, ONCE);
  const [open, setOpen] = useState(false);
  const [text, setText] = useState("");
  const action = useAction();
  const current = views.find((view) => canonical(view.query) === canonical(query));
  const name = text.trim();

  const show = (shown: boolean): void => {
    setOpen(shown);
    setText("");
    mutate();
  };
  const write = (work: () => Promise<unknown>) => (): void => void action.run(() => work().then(() => show(false)));
  const visit = (view: View): void => {
    router.push(`${path}?${view.query}`);
    show(false);
  };
  const face = (
    <>
      <Bookmark className={current && "fill-current"} />
      <span className="max-w-48 truncate">{current?.name ?? "Views"}</span>
    </>
  );
  return (
    <PopoverButton
      label="Saved views"
      face={face}
      className={buttonClass("quiet", "ml-auto")}
      open={open}
      onOpen={show}
    >
      <Picker
        label={query ? "Find a view, or name this one" : "Find a view"}
        text={text}
        onText={setText}
        filter={false}
        empty={query ? "Type a name to save these filters" : "Set a search or filter, then save it here for everyone"}
      >
        {views
          .filter((view) => view.name.toLowerCase().includes(name.toLowerCase()))
          .map((view) => (
            <Command.Item key={view.id} value={view.id} className="option" onSelect={() => visit(view)}>
              <span className="mr-auto truncate">{view.name}</span> {view === current && <Check />}
            </Command.Item>
          ))}
        {query && name && (
          <Command.Item value="save" className="option" onSelect={write(() => request(url, "POST", { name, query }))}>
            <Plus className="text-muted" />
            <span className="truncate">
              {views.some((view) => view.name === name) ? `Replace “${name}” with these filters` : `Save as “${name}”`}
            </span>
          </Command.Item>
        )}
        {current && !name && (
          <Command.Item
            value="delete"
            className="option text-muted"
            onSelect={write(() => request(`${url}/${current.id}`, "DELETE"))}
          >
            <Trash2 /> <span className="truncate">Delete “{current.name}”</span>
          </Command.Item>
        )}
      </Picker>
      <div className="p-1 empty:hidden">
        <Problem error={action.error} />
      </div>
    </PopoverButton>
  );
}
