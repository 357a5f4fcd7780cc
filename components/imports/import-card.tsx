"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { projectPaths } from "@/components/api/use-project";
import { DropZone } from "@/components/ui/drop-zone";
import { IMPORT_FORMATS, ImportDialog } from "./import-dialog";

/** For the set-up screens. With no project, one is named after the file. */
export function ImportCard({ project }: { project?: string }): ReactNode {
  const router = useRouter();
  const [file, setFile] = useState<File>();
  const close = (into?: string): void => {
    setFile(undefined);
    if (into) router.push(`${projectPaths(into).href}/conversations`);
  };
  return (
    <section className="space-y-2">
      <h2 className="text-base font-medium">Or bring saved conversations</h2>
      <DropZone onFile={setFile} enabled={!file}>
        {IMPORT_FORMATS}
      </DropZone>
      {file && (
        <ImportDialog
          project={project ?? (file.name.split(".")[0] || "imported")}
          nameable
          file={file}
          onClose={close}
        />
      )}
    </section>
  );
}
