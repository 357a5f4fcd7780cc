"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";

type Props = ComponentProps<typeof Button> & { dialog: (close: () => void) => ReactNode };

export function DialogButton({ dialog, look = "quiet", ...props }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look={look} onClick={() => setOpen(true)} {...props} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}
