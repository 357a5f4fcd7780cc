import clsx from "clsx";
import { CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Callout({ tone, children }: { tone: "bad" | "warn"; children: ReactNode }): ReactNode {
  const Icon = tone === "bad" ? CircleX : TriangleAlert;
  const colours = tone === "bad" ? "border-bad-line bg-bad-wash text-bad" : "border-warn-line bg-warn-wash text-warn";
  return (
    <div className={clsx("flex gap-2 rounded-md border px-2.5 py-1.5 text-sm", colours)}>
      <Icon className="mt-0.75" role="img" aria-label={tone === "bad" ? "Error" : "Warning"} />
      <div className="verbatim min-w-0">{children}</div>
    </div>
  );
}

/** Why something that the person just asked for has failed. */
export function Problem({ error }: { error: Error | string | null | undefined }): ReactNode {
  if (!error) return null;
  return (
    <div role="alert">
      <Callout tone="bad">{typeof error === "string" ? error : error.message}</Callout>
    </div>
  );
}
