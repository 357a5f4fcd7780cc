import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function NotFound(): ReactNode {
  return (
    <main className="flex h-dvh">
      <EmptyState
        icon={Compass}
        title="There is no such page"
        actions={<ButtonLink href="/">Go to Toolmark</ButtonLink>}
      >
        Check the address for a missing or extra part.
      </EmptyState>
    </main>
  );
}
