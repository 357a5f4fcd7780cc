"use client";

import { FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { useFileDrop } from "@/components/ui/drop-zone";
import { LabelImportDialog } from "./dialog";

export function LabelImportButton({ onImported }: { onImported: () => void }): ReactNode {
  const [open, setOpen] = useState<{ file?: File }>();
  useFileDrop((file) => setOpen({ file }), !open);
  function close(imported?: boolean): void {
    setOpen(undefined);
    if (imported) onImported();
  }
  return (
    <>
      <Button look="quiet" onClick={() => setOpen({})}>
        <FileUp /> <span className="max-sm:sr-only">Import labels</span>
      </Button>
      {open && <LabelImportDialog dropped={open.file} onClose={close} />}
    </>
  );
}
