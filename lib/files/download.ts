import { warn } from "@/lib/config/log";
import { clean } from "@/lib/text/clean";

const CHUNK_LENGTH = 64 * 1024;

/** RFC 6266: a name in ASCII for old clients, then the real one. */
function disposition(name: string): string {
  const safe = clean(name).replace(/[\p{Cc}\p{Cf}/\\:*?"<>|]/gu, "_");
  const encoded = encodeURIComponent(safe).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${safe.replace(/[^\w. -]/g, "_")}"; filename*=UTF-8''${encoded}`;
}

/**
 * A file that is made as fast as the client takes it. A failure in its first part is thrown, and a later one breaks the
 * connection, so that a part never passes for the whole.
 */
export async function download(name: string, type: string, pieces: AsyncIterator<string>): Promise<Response> {
  let ended = false;
  async function nextChunk(): Promise<Buffer> {
    let text = "";
    while (!ended && text.length < CHUNK_LENGTH) {
      const next = await pieces.next();
      if (next.done) ended = true;
      else text += next.value;
    }
    return Buffer.from(text);
  }
  const first = await nextChunk();
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(first),
    async pull(controller) {
      if (ended) return controller.close();
      const chunk = await nextChunk().catch((error: unknown) => {
        warn(`cannot finish the download of ${JSON.stringify(name)}`, error);
        throw error;
      });
      controller.enqueue(chunk);
    },
    cancel: async () => void (await pieces.return?.()),
  });
  const headers = { "content-type": type, "content-disposition": disposition(name), "cache-control": "no-store" };
  return new Response(body, { headers });
}
