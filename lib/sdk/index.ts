// The package's entry point: every name here is public. Their types may come only from this folder, whose
// declarations are all that is published.

export { type Client, createClient, renderPrompt } from "./client";
export type * from "./definition";
export { defineExperiment } from "./definition";
export { ToolmarkError } from "./error";
export type { ClientOptions, Query } from "./http";
export type * from "./records";
export { runExperiment } from "./run";
