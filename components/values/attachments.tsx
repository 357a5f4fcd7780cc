import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { formatBytes } from "@/components/format/numbers";
import type { Attachment } from "@/lib/conversations/schema";

/** Named, never fetched. A web address is a link for the reader to follow. */
export function Attachments({ attachments = [] }: { attachments?: Attachment[] }): ReactNode {
  if (attachments.length === 0) return null;
  return (
    <ul aria-label="Attachments" className="mt-2 flex flex-wrap gap-1.5">
      {[...attachments.entries()].map(([position, { type, media_type, name, url, bytes }]) => (
        <li key={position} className="flex max-w-full items-center gap-1.5 rounded-md border bg-page px-2 py-1 text-xs">
          <Paperclip className="size-3 text-muted" />
          {url && /^https?:\/\//i.test(url) ? (
            <a href={url} target="_blank" rel="noreferrer nofollow" className="link truncate">
              {name ?? url}
            </a>
          ) : (
            <span className="truncate">{name ?? url ?? type}</span>
          )}
          <span className="shrink-0 text-muted">
            {[media_type, bytes !== undefined && formatBytes(bytes)].filter(Boolean).join(", ")}
          </span>
        </li>
      ))}
    </ul>
  );
}
