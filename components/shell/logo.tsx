import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <svg viewBox="0 0 20 20" className="size-5 shrink-0" aria-hidden="true">
      <rect width="20" height="20" rx="5" className="fill-ink" />
      <path d="M5 6h10M8 10h4.5M10.5 14H15" className="stroke-page" strokeWidth="2" strokeLinecap="round" />
    </svg>
  );
}
