import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const TONES = {
  plain: "bg-sunken text-soft",
  accent: "border-accent-mark bg-accent-wash text-accent",
  good: "border-good-line bg-good-wash text-good",
  bad: "border-bad-line bg-bad-wash text-bad",
  warn: "border-warn-line bg-warn-wash text-warn",
};

export type Tone = keyof typeof TONES;

type Props = ComponentProps<"span"> & { tone?: Tone };

export function Badge({ tone = "plain", className, ...props }: Props): ReactNode {
  return (
    <span
      className={clsx(
        "relative inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded-[5px] border px-1.5 text-2xs whitespace-nowrap [&>svg]:size-3",
        TONES[tone],
        className,
      )}
      {...props}
    />
  );
}
