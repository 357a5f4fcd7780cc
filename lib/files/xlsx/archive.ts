import sax from "sax";
import { type Entry, fromBufferPromise } from "yauzl";
import { ApiError, isApiError } from "@/lib/api/errors";
import { causeOf } from "@/lib/config/log";
import { MAX_WORKBOOK_BYTES } from "../limits";
import { badFile } from "../place";
import type { Spool } from "../spool";

/** Far more than a workbook has. They keep a few megabytes of empty parts or open tags from filling the memory. */
const MAX_PARTS = 10_000;
const MAX_DEPTH = 100;

export type Attributes = Record<string, string | undefined>;

/** Names come without their prefixes, which each program chooses for itself. `path` ends with the element itself. */
export type Visitor = {
  open?(name: string, attributes: Attributes, path: string[]): void;
  text?(text: string, path: string[]): void;
  close?(name: string): void;
};

export type Archive = { has(part: string): boolean; visit(part: string, visitor: Visitor): Promise<void> };

const local = (name: string): string => name.slice(name.indexOf(":") + 1);

function parserFor(visitor: Visitor): sax.SAXParser {
  const parser = sax.parser(true);
  const path: string[] = [];
  parser.onopentag = ({ name, attributes }) => {
    if (path.push(local(name)) > MAX_DEPTH) throw new Error("its XML is nested too deeply");
    const named = Object.entries(attributes).map(([key, value]) => [local(key), value]);
    visitor.open?.(local(name), Object.fromEntries(named), path);
  };
  parser.ontext = parser.oncdata = (text) => visitor.text?.(text, path);
  parser.onclosetag = () => {
    const name = path.pop() as string;
    visitor.close?.(name);
  };
  parser.onerror = (error) => {
    throw error;
  };
  return parser;
}

function damaged(error: unknown): never {
  throw isApiError(error) ? error : badFile(`The file is a damaged Excel workbook or ZIP archive: ${causeOf(error)}`);
}

function checkSize(bytes: number): void {
  if (bytes <= MAX_WORKBOOK_BYTES) return;
  throw new ApiError(
    413,
    `A workbook may be ${MAX_WORKBOOK_BYTES / 1024 ** 2} MB when unpacked. Save the sheet as CSV`,
  );
}

async function open(file: Spool): Promise<Archive> {
  checkSize(file.size);
  const zip = await fromBufferPromise(await file.read(0, file.size));
  if (zip.entryCount > MAX_PARTS) throw new Error("it has too many parts");
  const parts = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) parts.set(entry.fileName.toLowerCase(), entry);
  let unpacked = 0;
  async function visit(part: string, visitor: Visitor): Promise<void> {
    const entry = parts.get(part.toLowerCase());
    if (!entry) throw new Error(`it lacks ${part}`);
    // yauzl stops a part that outgrows the size it declared.
    unpacked += entry.uncompressedSize;
    checkSize(unpacked);
    const [parser, decoder] = [parserFor(visitor), new TextDecoder()];
    for await (const bytes of await zip.openReadStreamPromise(entry)) {
      parser.write(decoder.decode(bytes, { stream: true }));
    }
    parser.close();
  }
  return {
    has: (part) => parts.has(part.toLowerCase()),
    visit: (part, visitor) => visit(part, visitor).catch(damaged),
  };
}

export function openArchive(file: Spool): Promise<Archive> {
  return open(file).catch(damaged);
}
