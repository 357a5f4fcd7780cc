import { z } from "zod";
import { attachmentSchema } from "@/lib/conversations/schema";

/** Arguments and results stay text here, JSON or not, exactly as the model wrote or read them. */
const callSchema = z.object({
  id: z.string().optional(),
  name: z.string(),
  arguments: z.string(),
  result: z
    .object({ text: z.string().optional(), failed: z.boolean().optional() })
    .optional()
    .describe("Of a tool that the provider ran itself, within the same reply"),
});

const systemSchema = z.object({ role: z.literal("system"), text: z.string() });
const userSchema = z.object({
  role: z.literal("user"),
  text: z.string(),
  attachments: z.array(attachmentSchema).optional(),
});
const replySchema = z.object({
  role: z.literal("assistant"),
  text: z.string(),
  thinking: z.string().optional(),
  calls: z.array(callSchema),
});
const resultSchema = z.object({
  role: z.literal("tool"),
  id: z.string().optional(),
  name: z.string().optional(),
  text: z.string().optional().describe("Left out when the library recorded a placeholder"),
  failed: z.boolean().optional(),
});

/** One entry in a model's history, whichever provider or library wrote it. */
export const turnSchema = z
  .discriminatedUnion("role", [systemSchema, userSchema, replySchema, resultSchema])
  .meta({ id: "Turn" });

export type Call = z.infer<typeof callSchema>;
export type UserTurn = z.infer<typeof userSchema>;
export type Reply = z.infer<typeof replySchema>;
export type Result = z.infer<typeof resultSchema>;
export type Turn = z.infer<typeof turnSchema>;
