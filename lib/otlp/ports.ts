import { shared } from "@/lib/config/shared";

/** Where OTLP is really served, which is not where the settings ask when a default port was taken. */
export function listeningPorts(): { http: number | null; grpc: number | null } {
  return shared("otlp-ports", () => ({ http: null, grpc: null }));
}
