"use client";

import { redirect } from "next/navigation";
import { useProject } from "@/components/api/use-project";

export default function ProjectHome(): never {
  redirect(`${useProject().href}/conversations`);
}
