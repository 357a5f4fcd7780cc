import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const LOOKS = {
  primary: "bg-ink px-3 text-page hover:bg-soft",
  outline: "border border-edge bg-raised px-2.5 hover:bg-hover",
  quiet: "px-2 text-soft hover:bg-pressed hover:text-ink aria-pressed:bg-pressed aria-pressed:text-ink",
  icon: "w-7 text-muted hover:bg-pressed hover:text-ink",
};

type Look = { look?: keyof typeof LOOKS };

export function buttonClass(look: Look["look"] = "outline", className?: string): string {
  return clsx(
    "inline-flex h-7 shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap",
    "disabled:pointer-events-none disabled:opacity-40",
    LOOKS[look],
    className,
  );
}

export function Button({ look, className, ...props }: ComponentProps<"button"> & Look): ReactNode {
  return <button type="button" className={buttonClass(look, className)} {...props} />;
}

export function ButtonLink({ look, className, ...props }: ComponentProps<typeof Link> & Look): ReactNode {
  return <Link className={buttonClass(look, className)} {...props} />;
}
