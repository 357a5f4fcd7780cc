import { isIPv6 } from "node:net";
import { isLoopback, type Settings } from "@/lib/config/settings";
import { VERSION } from "@/lib/config/version";

export function banner(
  { host, port }: Settings,
  otlp: { http: number | null; grpc: number | null },
  database: string,
): string {
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : isIPv6(host) ? `[${host}]` : host;
  const lines = [
    `Toolmark ${VERSION} is ready at http://${name}:${port}`,
    "",
    `OTLP/HTTP  http://${name}:${otlp.http ?? port}/v1/traces`,
    `OTLP/gRPC  ${otlp.grpc === null ? "off" : `http://${name}:${otlp.grpc}`}`,
    `Database   ${database}`,
    ...(isLoopback(host) ? [] : ["", `There is no sign-in: whoever can reach ${host} can read and change all data.`]),
  ];
  return `\n${lines.map((line) => `  ${line}`.trimEnd()).join("\n")}\n\n`;
}
