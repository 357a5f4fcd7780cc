import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: number | undefined;
  onNumber: (value: number | undefined) => void;
};

/** Empty is undefined. React leaves a number field's text alone while it means the same number, as "0.0" does. */
export function NumberInput({ value, onNumber, className, ...props }: Props): ReactNode {
  return (
    <input
      type="number"
      step="any"
      className={clsx("field w-full tabular-nums", className)}
      value={value ?? ""}
      onChange={({ target }) => onNumber(target.value === "" ? undefined : target.valueAsNumber)}
      {...props}
    />
  );
}
