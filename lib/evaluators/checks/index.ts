import { argumentsMatch } from "./arguments-match";
import { argumentsValid } from "./arguments-valid";
import type { Check } from "./check";
import { contains } from "./contains";
import { exact } from "./exact";
import { jsonSchemaCheck } from "./json-schema";
import { maxCost } from "./max-cost";
import { maxLatency } from "./max-latency";
import { maxSteps } from "./max-steps";
import { noLoops } from "./no-loops";
import { regex } from "./regex";
import { rightTool } from "./right-tool";
import { toolSequence } from "./tool-sequence";

/** A line here gives a check its place in the API and its form. */
export const CHECKS: Check[] = [
  rightTool,
  argumentsValid,
  argumentsMatch,
  toolSequence,
  noLoops,
  exact,
  contains,
  regex,
  jsonSchemaCheck,
  maxSteps,
  maxCost,
  maxLatency,
];
