import { prepareLaunch } from "@/lib/cli/launch";
import { causeOf, warn } from "@/lib/config/log";
import { runNode } from "./setup/run.mjs";

process.chdir(process.env.INIT_CWD ?? ".");
const { host, port } = await prepareLaunch(process.argv.slice(2)).catch((error: unknown) => {
  warn(causeOf(error));
  process.exit(1);
});
await runNode(["node_modules/next/dist/bin/next", "dev", "--hostname", host, "--port", String(port)], {
  interactive: true,
  // Next.js otherwise kills its server a tenth of a second after Ctrl-C.
  env: { NEXT_EXIT_TIMEOUT_MS: "20000" },
});
