"use client";

import type { ReactNode } from "react";
import { formatCount } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Demo } from "./use-demo";

export function DemoCard({ demo: { job, running, problem, start, cancel } }: { demo: Demo }): ReactNode {
  return (
    <section className="space-y-3 rounded-lg border bg-page p-4">
      <div className="flex flex-wrap items-center gap-x-6 gap-y-3">
        <div className="min-w-56 flex-1">
          <h2 className="text-base font-medium">Look around first</h2>
          <p className="text-muted">
            Two weeks of scripted support conversations, mistakes included, in a project named demo.
          </p>
        </div>
        <Button
          look={running ? "outline" : "primary"}
          className="h-8"
          aria-disabled={running && !job}
          onClick={running ? cancel : start}
        >
          {running ? "Cancel" : "Load the demo"}
        </Button>
      </div>
      {running && (
        <ProgressBar done={job?.done ?? 0} total={job?.total ?? 0}>
          {job?.total ? `Loading ${formatCount(job.done)} of ${formatCount(job.total)}` : "Starting"}
        </ProgressBar>
      )}
      {!running && job?.status === "cancelled" && (
        <p role="status" className="text-muted">
          Cancelled. What had already arrived stays in the demo project.
        </p>
      )}
      <Problem error={problem} />
    </section>
  );
}
