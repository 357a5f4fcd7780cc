import { ApiError } from "@/lib/api/errors";
import { isGenAiEvent } from "@/lib/dialects/genai-events";
import { badFile, type Place } from "@/lib/files/place";
import { pacer } from "@/lib/jobs/pace";
import { readLog } from "@/lib/otlp/log";
import { idProblem, readSpan } from "@/lib/otlp/span";
import { cut } from "@/lib/text/clean";
import { readDraft } from "./formats/conversation";
import type { Block } from "./formats/otlp";
import { at, type Source } from "./records";
import type { Run } from "./run";

/** The last transaction of an import touches every one of its conversations, and it has to be short. */
export const MAX_CONVERSATIONS = 100_000;

export type Contents = { formats: Set<string>; conversations: number; blocks: number; spans: number; logs: number };

/** Reads the whole file and writes nothing. What passes can be read again without an error. */
export async function checkSource(source: Source, { signal, progress }: Pick<Run, "signal" | "progress">) {
  const contents: Contents = { formats: new Set(), conversations: 0, blocks: 0, spans: 0, logs: 0 };
  const pace = pacer();
  let otherLogs = 0;
  for await (const { format, place, conversation, block } of source.records()) {
    contents.formats.add(format);
    if (conversation) {
      at(place, () => readDraft(conversation, source.notes));
      contents.conversations++;
    } else {
      const kept = checkBlock(block, place);
      contents.blocks++;
      if (block.signal === "metrics") source.notes.add("Metrics were left out: Toolmark does not keep them");
      else contents[block.signal] += kept;
      otherLogs += block.envelopes.length - kept;
    }
    if (contents.conversations > 0 && contents.blocks > 0) {
      throw badFile("The file holds both conversations and OTLP data. Import them as two files", place);
    }
    if (contents.conversations > MAX_CONVERSATIONS) {
      throw new ApiError(413, `A file may hold ${MAX_CONVERSATIONS.toLocaleString("en")} conversations. Split it`);
    }
    signal.throwIfAborted();
    progress({ phase: "checking", done: source.bytesRead(), total: source.size });
    if (pace.due()) await pace.pause();
  }
  if (otherLogs > 0) {
    source.notes.add(`Log records that are not GenAI events were left out: ${otherLogs.toLocaleString("en")}`);
  }
  return contents;
}

/** How many of its records are to be kept. */
function checkBlock({ signal, envelopes }: Block, place: Place): number {
  const records =
    signal === "spans"
      ? envelopes.map(readSpan)
      : envelopes
          .map(readLog)
          .filter(({ name }) => isGenAiEvent(name))
          .map(({ name, traceId, spanId }) => ({ name, traceId, id: spanId, parentId: undefined }));
  for (const record of records) {
    const problem = idProblem(record);
    const what = `${signal === "spans" ? "span" : "log record"} ${JSON.stringify(cut(record.name, 80))}`;
    if (problem) throw badFile(`In the ${what}, ${problem}`, place);
  }
  return records.length;
}
