import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { ValueView } from "@/components/values/value-view";
import type { ToolCall } from "@/lib/models/chat";

export function Calls({ calls = [] }: { calls: ToolCall[] | undefined }): ReactNode {
  return [...calls.entries()].map(([at, call]) => (
    <div key={at} className="space-y-1 rounded-md border bg-page px-2.5 py-1.5">
      <p className="flex items-center gap-1.5 font-mono text-xs font-medium wrap-anywhere">
        <Wrench className="text-muted" /> {call.name}
      </p>
      <ValueView value={call.arguments} />
    </div>
  ));
}
