import { isUtf8 } from "node:buffer";
import { badFile } from "./place";
import type { Spool } from "./spool";

export type Encoding = "UTF-8" | "UTF-16LE" | "UTF-16BE" | "UTF-32LE" | "UTF-32BE" | "Windows-1252";
export type Detected = { encoding: Encoding; note?: string };

/** By the first bytes in hex: a byte-order mark, or the zeros of characters from the start of Unicode. */
const WIDE: [RegExp, Encoding][] = [
  [/^fffe0000|^(?:..000000){2}/, "UTF-32LE"],
  [/^0000feff|^(?:000000..){2}/, "UTF-32BE"],
  [/^fffe|^(?:(?!00)..00){2}/, "UTF-16LE"],
  [/^feff|^(?:00(?!00)..){2}/, "UTF-16BE"],
];

const NOT_TEXT: [RegExp, string][] = [
  [/^504b0304/, "a ZIP archive or an Excel workbook. Unpack it, or save it as CSV"],
  [/^d0cf11e0/, "an old Excel workbook, or one with a password. Save it as CSV"],
  [/^5041523115/, "Parquet. Save it as JSON Lines or CSV"],
  [/^(28b52ffd|fd377a585a|425a683.3141|377abcaf)/, "compressed with something other than gzip. Unpack it"],
  [/^(255044462d|89504e47|ffd8ff)/, "a PDF or an image, not data"],
];

export async function detectEncoding(file: Spool): Promise<Detected> {
  const head = (await file.read(0, 8)).toString("hex");
  const other = NOT_TEXT.find(([start]) => start.test(head));
  if (other) throw badFile(`The file is ${other[1]}`);
  const wide = WIDE.find(([start]) => start.test(head));
  if (wide) return { encoding: wide[1] };

  const { sound, stray, inRuns } = await weigh(file);
  if (stray === 0) return { encoding: "UTF-8" };
  if (sound >= stray || head.startsWith("efbbbf")) {
    return { encoding: "UTF-8", note: `Bytes that are not UTF-8 were read as \uFFFD: ${stray.toLocaleString("en")}` };
  }
  // Western words have an accent here and there. Whole words of high bytes are another script's code page.
  if (inRuns * 2 > sound + stray) {
    throw badFile("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8");
  }
  return { encoding: "Windows-1252", note: "The file is not UTF-8, and was read as Windows-1252" };
}

// Whole characters, then what is left of an emoji that was cut, which also speaks for UTF-8.
const SEQUENCE =
  /([\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})|(\xf0\x9f[\x80-\xbf]?)|[\x80-\xff]/g;

/** Counts the bytes above ASCII that are sound UTF-8, that are not, and that stand four or more together. */
async function weigh(file: Spool): Promise<{ sound: number; stray: number; inRuns: number }> {
  const counts = { sound: 0, stray: 0, inRuns: 0 };
  let clean = true;
  for await (const bytes of wholeCharacters(file)) clean &&= isUtf8(bytes);
  if (clean) return counts;
  for await (const bytes of wholeCharacters(file)) {
    const text = bytes.toString("latin1");
    for (const [run] of text.matchAll(/[\x80-\xff]{4,}/g)) counts.inRuns += run.length;
    for (const [found, whole, half] of text.matchAll(SEQUENCE)) {
      if (whole ?? half) counts.sound += found.length;
      if (!whole) counts.stray += found.length;
    }
  }
  return counts;
}

/** Chunks that never end inside a UTF-8 character. */
async function* wholeCharacters(file: Spool): AsyncGenerator<Buffer> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of file.chunks()) {
    const bytes = Buffer.concat([held, chunk]);
    const lead = bytes.subarray(-3).findLastIndex((byte) => byte >= 0xc0);
    const end = lead === -1 ? bytes.length : Math.max(0, bytes.length - 3) + lead;
    held = bytes.subarray(end);
    yield bytes.subarray(0, end);
  }
  yield held;
}
