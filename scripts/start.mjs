import { ensureBuilt } from "./setup/build.mjs";

await ensureBuilt();

// The server runs in this process, so npm's signals reach it. Relative paths are the caller's, not the checkout's.
process.chdir(process.env.INIT_CWD ?? ".");
process.argv.splice(2, 0, "serve");
await import(new URL("../dist/cli.mjs", import.meta.url).href);
