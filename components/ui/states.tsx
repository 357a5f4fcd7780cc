import clsx from "clsx";
import { CircleAlert, type LucideIcon, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "./badge";
import { Button } from "./button";

type EmptyProps = { icon: LucideIcon; title: string; children?: ReactNode; actions?: ReactNode };

export function EmptyState({ icon: Icon, title, children, actions }: EmptyProps): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center px-6 py-12 text-center">
      <div className="mb-4 grid size-10 place-items-center rounded-xl border bg-sunken text-muted">
        <Icon className="size-4.5" />
      </div>
      <h2 className="text-base font-medium wrap-anywhere">{title}</h2>
      <p className="mt-1 text-muted wrap-anywhere">{children}</p>
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}

type ErrorProps = { title: string; error: Error; retry: () => void; actions?: ReactNode };

export function ErrorState({ title, error, retry, actions }: ErrorProps): ReactNode {
  const buttons = (
    <>
      <Button onClick={() => retry()}>Try again</Button>
      {actions}
    </>
  );
  return (
    <div role="alert" className="flex flex-1">
      <EmptyState icon={CircleAlert} title={title} actions={buttons}>
        {error.message}
      </EmptyState>
    </div>
  );
}

/** For a screen that still shows what it had when its updates began to fail. */
export function StaleBadge({ error }: { error: Error | undefined }): ReactNode {
  if (!error) return null;
  return (
    <Badge tone="warn" role="status" title={error.message}>
      <WifiOff /> Not updating
    </Badge>
  );
}

const WIDTHS = [62, 44, 71, 38, 55, 67, 41, 58];

export function Skeleton({ label, className }: { label: string; className?: string }): ReactNode {
  return (
    <div role="status" aria-label={label} className={clsx("w-full space-y-6 p-5 motion-safe:animate-pulse", className)}>
      {WIDTHS.map((width) => (
        <div key={width} className="h-3 rounded-sm bg-hover" style={{ width: `${width}%` }} />
      ))}
    </div>
  );
}
