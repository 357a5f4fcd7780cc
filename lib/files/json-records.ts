import { type Json, parseJson } from "@/lib/json/exact";
import { JsonCursor } from "./json-cursor";
import { MAX_RECORD_DEPTH, MAX_RECORD_SIZE, MAX_RECORD_VALUES, RECORD_TOO_LARGE } from "./limits";
import { badFile } from "./place";
import { isRemark, REMARK_MARKS } from "./remarks";
import type { TextFile } from "./text";

export type JsonRecord = {
  value: Json;
  place: { record: number; line: number };
  /** Characters in the file. */
  size: number;
  /** For an item of a list: which of the file's lists, and the key that it was under. */
  list?: { index: number; key?: string };
};

/** Whether an outermost object's list, which begins with this item, is the file's records and not a field of one. */
export type Unwraps = (key: string, first: Json | undefined) => boolean;

/**
 * The records of JSON or JSON Lines, one in memory at a time: the items of an outermost array or of a list that
 * `unwraps`, and else each outermost value.
 */
export async function* jsonRecords(text: TextFile, unwraps?: Unwraps): AsyncGenerator<JsonRecord> {
  const reader = new RecordReader(new JsonCursor(text.chunks()), text.notes);
  try {
    yield* reader.all(unwraps);
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof RangeError ? badFile(error.message, reader.place) : error;
  }
}

const STRING_OR_CONSTANT = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

class RecordReader {
  place = { record: 1, line: 1 };
  private lists = 0;

  constructor(
    private readonly cursor: JsonCursor,
    private readonly notes: Set<string>,
  ) {}

  async *all(unwraps: Unwraps | undefined): AsyncGenerator<JsonRecord> {
    const { cursor } = this;
    for (let next = await this.begin(); next !== undefined; next = await this.begin()) {
      if (REMARK_MARKS.includes(next)) await this.skipRemark();
      else if (await cursor.accept("[")) yield* this.records(this.items(), { index: this.lists++ });
      else if (unwraps && (await cursor.accept("{"))) yield* this.object(unwraps);
      else yield this.record(await cursor.value());
      await cursor.accept(",");
    }
  }

  private async begin(): Promise<string | undefined> {
    const next = await this.cursor.peek();
    this.place.line = this.cursor.line;
    return next;
  }

  private async skipRemark(): Promise<void> {
    const line = await this.cursor.skipLine();
    if (!isRemark(line)) throw new SyntaxError(`It is not JSON. It begins ${JSON.stringify(line)}`);
    this.notes.add("Comments and Markdown fences between records were left out");
  }

  private record(source: string, list?: JsonRecord["list"]): JsonRecord {
    const record = { value: this.parse(source), place: { ...this.place }, size: source.length, list };
    this.place.record++;
    return record;
  }

  private async *records(items: AsyncIterable<string>, list: JsonRecord["list"]): AsyncGenerator<JsonRecord> {
    for await (const source of items) yield this.record(source, list);
  }

  /** The items of an array whose bracket has been read. */
  private async *items(): AsyncGenerator<string> {
    while ((await this.begin()) !== "]") {
      yield await this.cursor.value();
      await this.separator("]");
    }
    await this.cursor.accept("]");
  }

  private async separator(closing: string): Promise<void> {
    const next = await this.cursor.peek();
    if (next === closing || (await this.cursor.accept(","))) return;
    if (next === undefined) throw new SyntaxError(`The file is cut short: it ends before the closing "${closing}"`);
    throw new SyntaxError(`Expected "," or "${closing}" on line ${this.cursor.line}, but found "${next}"`);
  }

  /** An object whose brace has been read. It is walked a field at a time, as one of them may hold the whole file. */
  private async *object(unwraps: Unwraps): AsyncGenerator<JsonRecord> {
    const { cursor } = this;
    const { line } = this.place;
    let fields = "";
    let wrapper = false;
    const keep = (source: string): void => {
      fields += source;
      if (fields.length > MAX_RECORD_SIZE) throw new RangeError(RECORD_TOO_LARGE);
    };
    for (; !(await cursor.accept("}")); await this.separator("}")) {
      const name = await cursor.value();
      if (!name.startsWith('"') || !(await cursor.accept(":"))) {
        throw new SyntaxError(`Expected a name in double quotes and a colon on line ${cursor.line}`);
      }
      keep(`${fields && ","}${name}:`);
      if (!(await cursor.accept("["))) {
        keep(await cursor.value());
        continue;
      }
      const key = this.parse(name) as string;
      const items = this.items();
      const first: string | undefined = (await items.next()).value;
      if (unwraps(key, first === undefined ? undefined : this.parse(first))) {
        wrapper = true;
        const list = { index: this.lists++, key };
        if (first !== undefined) yield this.record(first, list);
        yield* this.records(items, list);
        keep("[]");
      } else {
        keep(`[${first ?? ""}`);
        for await (const source of items) keep(`,${source}`);
        keep("]");
        this.place.line = line;
      }
    }
    if (!wrapper) return yield this.record(`{${fields}}`);
    const others = Object.entries(this.parse(`{${fields}}`) as object).filter(([, value]) => value?.length !== 0);
    if (others.length > 0) this.notes.add("Fields outside the list of records were left out");
  }

  private parse(source: string): Json {
    const strictly = (json: string): Json => parseJson(json, MAX_RECORD_DEPTH, MAX_RECORD_VALUES);
    try {
      return strictly(source);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      // Python writes these three for floats, and pandas writes NaN for every missing value.
      const mended = source.replace(STRING_OR_CONSTANT, (found) =>
        found.startsWith('"') ? found : found === "NaN" ? "null" : `"${found}"`,
      );
      if (mended === source) throw new SyntaxError(`It is not JSON: ${error.message.replace(/\s+/g, " ")}`);
      this.notes.add("JSON has no NaN or Infinity: NaN was read as null, and Infinity as text");
      return this.parse(mended);
    }
  }
}
