import { usePathname } from "next/navigation";
import type { ProjectListing } from "@/lib/projects/schema";
import { type Fetched, useList } from "./use-list";
import { polling } from "./use-record";

export type ProjectPaths = { name: string; href: string; api: string };

export function projectPaths(name: string): ProjectPaths {
  const href = `/projects/${encodeURIComponent(name)}`;
  return { name, href, api: `/api/v1${href}` };
}

/** Read from the path, which is encoded exactly once whatever the name holds. */
export function useProject(): ProjectPaths {
  return projectPaths(decodeURIComponent(usePathname().split("/")[2] ?? ""));
}

export function useProjects(interval?: number): Fetched<ProjectListing[]> {
  return useList("/api/v1/projects", polling(interval));
}
