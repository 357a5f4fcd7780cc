import type { Connection, ProviderKind } from "@/lib/models/schema";

export const PROVIDER_WORDS: Record<ProviderKind, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  google: "Google Gemini",
  compatible: "OpenAI-compatible",
};

export const KEY_WORDS: Record<Connection["key"], string> = {
  stored: "Stored, encrypted",
  environment: "From the environment",
  unreadable: "Enter it again",
  none: "None",
};

/** Offered while an address is typed. */
export const USUAL_ADDRESSES = {
  Ollama: "http://127.0.0.1:11434/v1",
  "llama.cpp": "http://127.0.0.1:8080/v1",
  Groq: "https://api.groq.com/openai/v1",
};
