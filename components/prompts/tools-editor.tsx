"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import type { Tool } from "@/lib/conversations/schema";
import { ToolDialog } from "./tool-dialog";

export function ToolsEditor({ tools, onChange }: { tools: Tool[]; onChange: (tools: Tool[]) => void }): ReactNode {
  const [editing, setEditing] = useState<number | null>(null);
  return (
    <div className="flex flex-wrap gap-1.5">
      {[...tools.entries()].map(([at, { name, description }]) => (
        <span key={at} className="flex h-7 max-w-full items-center rounded-md border bg-sunken">
          <button
            type="button"
            title={description}
            className="h-full truncate rounded-md pl-2 font-mono text-xs hover:text-accent"
            onClick={() => setEditing(at)}
          >
            {name}
          </button>
          <Button look="icon" aria-label={`Remove ${name}`} onClick={() => onChange(tools.toSpliced(at, 1))}>
            <X />
          </Button>
        </span>
      ))}
      <Button look="quiet" className="font-normal first:-ml-2" onClick={() => setEditing(tools.length)}>
        <Plus /> Add a tool
      </Button>
      {editing !== null && (
        <ToolDialog
          tool={tools[editing]}
          taken={tools.toSpliced(editing, 1).map(({ name }) => name)}
          onClose={() => setEditing(null)}
          onSave={(tool) => {
            onChange(tools.toSpliced(editing, 1, tool));
            setEditing(null);
          }}
        />
      )}
    </div>
  );
}
