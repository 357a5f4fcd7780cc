import { usePathname } from "next/navigation";
import useSWR, { type SWRResponse } from "swr";
import type { ProjectListing } from "@/lib/projects/schema";
import { requestAll } from "./client";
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

export function useProjects(interval?: number): SWRResponse<ProjectListing[], Error> {
  return useSWR("/api/v1/projects", (url: string) => requestAll<ProjectListing>(url), polling(interval));
}
