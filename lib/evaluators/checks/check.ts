import { z } from "zod";
import type { Json } from "@/lib/json/exact";
import type { Skip } from "../fields";
import type { Item } from "../item";
import { LEVELS, type Level } from "../schema";

/** Null for a pass, and for a fail the reason. A check that cannot tell throws, which makes an error. */
export type Finding = null | string | Skip;

export type Check<Settings = unknown, Input extends string = string> = {
  type: string;
  title: string;
  about: string;
  levels: readonly Level[];
  /** Each input and the path that it is read from unless mapped. A setting of the same name takes its place. */
  inputs: Record<Input, string>;
  /** The form is drawn from this, with each field's title and description. */
  settings: z.ZodType<Settings>;
  run(item: Item, inputs: Record<Input, Json>, settings: Settings): Finding;
};

export function defineCheck<Settings, Input extends string = never>(
  check: Omit<Check<Settings, Input>, "levels" | "inputs"> & Partial<Pick<Check<Settings, Input>, "levels" | "inputs">>,
): Check<Settings, Input> {
  return { levels: LEVELS, inputs: {} as Record<Input, string>, ...check };
}

/** For what needs more than one step to mean anything. */
export const WHOLE_TURNS = ["conversation", "message"] as const;

export function toggle(title: string): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(false).meta({ title });
}

export const fixedText = z
  .string()
  .min(1)
  .max(100_000)
  .optional()
  .meta({ title: "Expected text", description: "Leave it empty to take it from each example" });

export const fixedTools = z
  .array(z.string().min(1).max(256))
  .max(100)
  .optional()
  .meta({ title: "Expected tools", description: "Leave it empty to take them from each example" });

/** Refuses at once a pattern or a schema that `use` throws on, and not at every item later. */
export function usable<Value>(use: (value: Value) => unknown): (value: Value, context: z.RefinementCtx) => void {
  return (value, context) => {
    try {
      use(value);
    } catch (error) {
      context.addIssue({ code: "custom", message: (error as Error).message });
    }
  };
}
