import type { Attributes } from "@/lib/otlp/attributes";
import { clean } from "@/lib/text/clean";

export const MAX_PROJECT_NAME = 128;

/** The name as it is stored, or undefined when nothing usable is left. Dots alone cannot stand in a URL's path. */
export function projectName(text: string | undefined): string | undefined {
  const name = clean(text?.trim() ?? "", MAX_PROJECT_NAME).trim();
  return /^\.{0,2}$/.test(name) ? undefined : name;
}

export function projectNameFor(requested: string | undefined, resource: Attributes): string {
  const service = resource.label("service.name");
  return (
    projectName(requested) ??
    projectName(resource.label("openinference.project.name")) ??
    projectName(service?.startsWith("unknown_service") ? undefined : service) ??
    "default"
  );
}
