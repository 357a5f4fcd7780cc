import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { causeOf } from "@/lib/config/log";
import { tryParseJson } from "@/lib/json/exact";
import { listOf, objectOf, stringOf } from "@/lib/json/fields";
import { Failure, quotable, type Remedy, retryAfterMs } from "./failure";
import type { Endpoint } from "./schema";

const MAX_REPLY_BYTES = 16 * 1024 * 1024;

type Sent = { url: string; headers: Record<string, string>; body?: string };

async function readBody(response: http.IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Failure("The reply is larger than 16 MB", "none");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function remedyFor(status: number, body: string, asksToWait: boolean): Remedy {
  // OpenAI says 429 also for an account without credit, which no wait mends.
  if (status === 429) return body.includes("insufficient_quota") ? "none" : "pause";
  if (status === 529 || (status === 503 && asksToWait)) return "pause";
  return status === 408 || status >= 500 ? "retry" : "none";
}

function refusal({ statusCode: status = 0, headers }: http.IncomingMessage, body: string, key?: string): Failure {
  if (status === 401) return new Failure(key ? "The key was refused (401)" : "It needs a key (401)", "none");
  if (status < 400) return new Failure(`It answered ${status}, and a redirect is not followed`, "none");
  const reply = objectOf(tryParseJson(body));
  const error = objectOf(reply.error);
  const words = quotable(stringOf(error.message) ?? stringOf(reply.error) ?? stringOf(reply.message) ?? body, key);
  // Google gives its wait in the body, as "37s".
  const delay = listOf(error.details).flatMap((detail) => stringOf(objectOf(detail).retryDelay) ?? [])[0];
  const wait = retryAfterMs({ "retry-after": delay?.replace(/s$/, ""), ...headers });
  const remedy = remedyFor(status, body, wait !== undefined);
  return new Failure(`It answered ${status}${words && `: ${words}`}`, remedy, wait);
}

/**
 * One request to a provider: the body of a 2xx reply, or a `Failure`. `fetch` would give up on a slow model after five
 * minutes whatever the timeout, and would carry a key header along a redirect.
 */
export async function send({ connection, apiKey }: Endpoint, sent: Sent, signal: AbortSignal): Promise<string> {
  const { url, headers, body } = sent;
  let timer: NodeJS.Timeout | undefined;
  let timedOut = false;
  try {
    const options = { method: body === undefined ? "GET" : "POST", headers, signal };
    const request = (url.startsWith("https:") ? https : http).request(url, options);
    // Once the reply has begun, reading it reports the same error.
    request.on("error", () => {}).end(body);
    timer = setTimeout(() => {
      timedOut = true;
      request.destroy();
    }, connection.timeout_seconds * 1000);
    const [response] = (await once(request, "response")) as [http.IncomingMessage];
    const text = await readBody(response);
    if ((response.statusCode ?? 0) >= 300) throw refusal(response, text, apiKey);
    return text;
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (timedOut) throw new Failure(`No answer within ${connection.timeout_seconds} s`, "retry");
    throw new Failure(`The connection to ${new URL(url).host} failed: ${quotable(causeOf(error), apiKey)}`, "retry");
  } finally {
    clearTimeout(timer);
  }
}
