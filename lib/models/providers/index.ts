import type { ProviderKind } from "../schema";
import { anthropic } from "./anthropic";
import { compatible } from "./compatible";
import { google } from "./google";
import { openai } from "./openai";
import type { Provider } from "./provider";

export const PROVIDERS: Record<ProviderKind, Provider> = { openai, anthropic, google, compatible };
