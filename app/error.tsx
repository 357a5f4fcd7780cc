"use client";

import type { ReactNode } from "react";
import { ErrorState } from "@/components/ui/states";

export default function ScreenError({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return <ErrorState title="This screen could not be shown" error={error} retry={reset} />;
}
