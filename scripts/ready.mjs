import { ensureBuilt } from "./setup/build.mjs";
import { ensureInstalled } from "./setup/install.mjs";

// The first step of other npm scripts: `installed` and `built` skip what is up to date, and `rebuilt` does not.
const goal = process.argv[2];
await (goal === "installed" ? ensureInstalled() : ensureBuilt({ force: goal === "rebuilt" }));
