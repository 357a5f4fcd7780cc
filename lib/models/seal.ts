import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { secretOf } from "@/lib/config/secret";
import { settings } from "@/lib/config/settings";

/** Where a key may be sent. It is authenticated with the key, which so cannot be opened for any other address. */
export type Destination = { projectId: number; name: string; provider: string; baseUrl: string };

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

function cipherKey(): Buffer {
  return Buffer.from(hkdfSync("sha256", secretOf(settings()), "", "connection keys", 32));
}

function labelOf({ projectId, name, provider, baseUrl }: Destination): Buffer {
  return Buffer.from(JSON.stringify([projectId, name, provider, baseUrl]));
}

export function sealKey(key: string, destination: Destination): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", cipherKey(), nonce).setAAD(labelOf(destination));
  return Buffer.concat([nonce, cipher.update(key), cipher.final(), cipher.getAuthTag()]).toString("base64");
}

/** Undefined when the secret or the destination is not the one that it was sealed with. */
export function openKey(sealed: string, destination: Destination): string | undefined {
  const bytes = Buffer.from(sealed, "base64");
  try {
    const decipher = createDecipheriv("aes-256-gcm", cipherKey(), bytes.subarray(0, NONCE_BYTES));
    decipher.setAAD(labelOf(destination)).setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
