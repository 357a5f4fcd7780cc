import { z } from "zod";
import type { JsonObject } from "@/lib/json/exact";
import { CHECKS } from "./checks";
import { FIELDS } from "./fields";
import { TEMPLATES } from "./judge/templates";
import type { Catalogue } from "./schema";

/** All that a form needs to know, so that the browser loads neither the checks nor their engines. */
export function catalogue(): Catalogue {
  return {
    checks: CHECKS.map(({ type, title, about, levels, inputs, settings }) => ({
      type,
      title,
      about,
      levels: [...levels],
      inputs,
      settings: z.toJSONSchema(settings, { io: "input" }) as JsonObject,
    })),
    templates: TEMPLATES,
    fields: Object.entries(FIELDS).map(([name, { about }]) => ({ name, about })),
  };
}
