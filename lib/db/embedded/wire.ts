// Framing of the Postgres protocol: https://www.postgresql.org/docs/current/protocol-message-formats.html

/** Postgres's own bound, which also keeps a stranger from filling memory before it is refused. */
const MAX_STARTUP_BYTES = 10_000;
const PROTOCOL_3 = 196_608;

export function typeOf(message: Buffer): string {
  return message.toString("latin1", 0, 1);
}

export function frame(type: string, body: Buffer = Buffer.alloc(0)): Buffer {
  const length = Buffer.alloc(4);
  length.writeInt32BE(body.length + 4);
  return Buffer.concat([Buffer.from(type), length, body]);
}

export function startupMessage(user: string): Buffer {
  const body = Buffer.from(`....user\0${user}\0database\0postgres\0\0`);
  body.writeInt32BE(PROTOCOL_3);
  return frame("", body);
}

export function startupUser(message: Buffer): string | undefined {
  const fields = message.toString("utf8", 8).split("\0");
  return fields.find((_, index) => index % 2 === 1 && fields[index - 1] === "user");
}

/** Whole messages from a client. The first is the start-up message, which alone has no type byte. */
export async function* clientMessages(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let typeBytes = 0;
  let chunks: Buffer[] = [];
  let have = 0;
  let need = 4;
  for await (const chunk of stream) {
    chunks.push(chunk);
    have += chunk.length;
    if (have < need) continue;
    let buffer = Buffer.concat(chunks);
    for (;;) {
      need = typeBytes + 4;
      if (buffer.length < need) break;
      const length = buffer.readInt32BE(typeBytes);
      if (length < 4 || (typeBytes === 0 && length > MAX_STARTUP_BYTES)) return;
      need = typeBytes + length;
      if (buffer.length < need) break;
      yield buffer.subarray(0, need);
      buffer = buffer.subarray(need);
      typeBytes = 1;
    }
    chunks = [buffer];
    have = buffer.length;
  }
}

/** A backend's answer less its ReadyForQuery messages, and the last of those apart. */
export function splitReady(answer: Buffer): { body: Buffer[]; ready: Buffer | null } {
  const body: Buffer[] = [];
  let ready: Buffer | null = null;
  let from = 0;
  for (let at = 0; at < answer.length; ) {
    const end = at + 1 + answer.readInt32BE(at + 1);
    if (answer[at] === 0x5a) {
      body.push(answer.subarray(from, at));
      ready = answer.subarray(at, end);
      from = end;
    }
    at = end;
  }
  body.push(answer.subarray(from));
  return { body: body.filter((part) => part.length > 0), ready };
}
