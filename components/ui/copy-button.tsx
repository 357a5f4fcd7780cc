"use client";

import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "./button";

/** The clipboard API is missing on plain HTTP away from loopback, which is how many self-hosted servers are reached. */
async function copy(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
}

type Props = { label: string; text: () => string; icon?: LucideIcon; className?: string };

export function CopyButton({ label, text, icon: Icon = Copy, className }: Props): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <Button
      look="icon"
      className={className}
      title={label}
      aria-label={copied ? "Copied" : label}
      onClick={() => copy(text()).then(() => setCopied(true))}
    >
      {copied ? <Check className="text-good" /> : <Icon />}
    </Button>
  );
}
