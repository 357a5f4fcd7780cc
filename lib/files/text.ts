import iconv from "iconv-lite";
import { detectEncoding, type Encoding } from "./encoding";
import type { Spool } from "./spool";

export type TextFile = {
  encoding: Encoding;
  /** What was assumed. Readers add to it. */
  notes: Set<string>;
  /** How far the latest reading has come. */
  bytesRead: number;
  /** The text from its start, without a byte-order mark. */
  chunks(): AsyncGenerator<string>;
};

export async function openText(file: Spool): Promise<TextFile> {
  const { encoding, note } = await detectEncoding(file);
  const text: TextFile = {
    encoding,
    notes: new Set(note ? [note] : []),
    bytesRead: 0,
    async *chunks() {
      // Node's own TextDecoder has no UTF-32, and some releases read Windows-1252 as Latin-1.
      const decoder = iconv.getDecoder(encoding);
      text.bytesRead = 0;
      for await (const bytes of file.chunks()) {
        text.bytesRead += bytes.length;
        yield decoder.write(bytes);
      }
      yield decoder.end() ?? "";
    },
  };
  return text;
}

/** At least the first `length` characters, or all of a shorter file. */
export async function startOf(text: TextFile, length: number): Promise<{ start: string; whole: boolean }> {
  let start = "";
  for await (const chunk of text.chunks()) {
    if (start.length >= length && chunk !== "") return { start, whole: false };
    start += chunk;
  }
  return { start, whole: true };
}
