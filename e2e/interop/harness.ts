import { expect } from "vitest";
import type { Conversation } from "@/lib/conversations/schema";
import { useServer } from "../support/client";
import { settled } from "../support/server";
import type { Library } from "./libraries";
import { exportingTo, play, SESSIONS } from "./run";
import { SUPPORT } from "./script";

/** One server for the tests of this file, and a way to have a library talk to it in a project of its own. */
export function useLibraries() {
  const api = useServer();
  let runs = 0;

  return async function converse(library: Library, sessions = SESSIONS): Promise<Conversation[]> {
    const { url, otlpHttpUrl, otlpGrpcUrl } = api.server();
    const project = `run-${++runs}`;
    const exporter = library.grpc ? exportingTo(otlpGrpcUrl, project, "grpc") : exportingTo(otlpHttpUrl, project);
    const settings = { ...exporter, ...library.settings };
    const { code, stderr, unusedReplies } = await play(library.program, library.turns ?? SUPPORT, settings, sessions);
    // An exporter reports a refused batch only by printing.
    const complaints = stderr.split("\n").filter((line) => line && !library.warning?.test(line));
    expect({ code, complaints, unusedReplies }).toEqual({ code: 0, complaints: [], unusedReplies: 0 });
    await settled(url);
    return api.conversations(project);
  };
}
