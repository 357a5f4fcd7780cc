/** Splits `key=value` at its first equals sign, which it has to have. */
export function splitPair(pair: string): [key: string, value: string] {
  const at = pair.indexOf("=");
  return [pair.slice(0, at), pair.slice(at + 1)];
}
