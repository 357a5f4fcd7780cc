import { z } from "zod";

export const viewInputSchema = z.object({
  name: z.string().trim().min(1).max(80).describe("Saving under a name that exists replaces that view"),
  query: z.string().max(8000).describe("The query string of the conversation list, such as tool=refund&errors=true"),
});

export const viewSchema = viewInputSchema.extend({ id: z.string() }).meta({ id: "View" });

export type ViewInput = z.infer<typeof viewInputSchema>;
export type View = z.infer<typeof viewSchema>;
