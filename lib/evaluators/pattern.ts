import { RE2JS } from "re2js";
import { timeLimited } from "./time-limit";

/** RE2 matches in linear time, and for that has no lookaround or backreferences. */
export function compilePattern(pattern: string): RE2JS {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch (error) {
    throw new Error(`Not an RE2 pattern, which has no lookaround or backreferences: ${(error as Error).message}`);
  }
}

const withPattern = timeLimited("pattern", compilePattern);

/** Throws where the pattern is invalid or too slow. */
export function findsPattern(pattern: string, text: string): boolean {
  return withPattern(pattern, (compiled) => compiled.test(text));
}
