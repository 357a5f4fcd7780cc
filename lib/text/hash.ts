import { hash } from "node:crypto";

/** A 96-bit id that depends only on its parts. */
export function idFrom(...parts: (string | number)[]): string {
  return hash("sha256", JSON.stringify(parts), "hex").slice(0, 24);
}

/** A short stand-in for text, to tell whether two texts are equal. */
export function fingerprint(text: string | Buffer): string {
  return hash("sha256", text, "base64url").slice(0, 16);
}
