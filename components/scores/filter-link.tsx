import Link from "next/link";
import type { ReactNode } from "react";
import { useProject } from "@/components/api/use-project";
import type { Sampling } from "@/lib/scores/schema";

/** Ends a line about a sampling with a link to the conversations that it drew from, if a filter chose them. */
export function FilterLink({ sampling: { query, method } }: { sampling: Sampling }): ReactNode {
  const { href } = useProject();
  if (!query || method === "selection") return null;
  return (
    <>
      {" · "}
      <Link href={`${href}/conversations?${query}`} prefetch={false} className="link">
        its filter
      </Link>
    </>
  );
}
