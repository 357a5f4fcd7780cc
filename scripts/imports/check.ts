import { importGraph } from "./graph";
import { violations } from "./rules";

const graph = await importGraph(process.cwd());
const found = violations(graph);
for (const violation of found) console.error(violation);
console.log(`Checked the imports of ${Object.keys(graph).length} files: ${found.length} break a rule.`);
process.exitCode = found.length > 0 ? 1 : 0;
