import { MAX_RECORD_SIZE, RECORD_TOO_LARGE } from "./limits";

// Files that were joined end to end have a byte-order mark inside, and DOS ends a file with Ctrl-Z.
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z is meant
const VISIBLE = /[^\s\x1a]/g;
const IN_STRING = /["\\\n]/g;
const IN_BRACKETS = /["[\]{}]/g;
const IN_WORD = /[\s,:"[\]{}]/g;

/** Finds where JSON values begin and end in a stream of text, and leaves their syntax to the parser. */
export class JsonCursor {
  line = 1;
  private text = "";
  private at = 0;
  private afterReturn = false;

  constructor(private readonly chunks: AsyncIterator<string>) {}

  /** The next character that is not white space, which stays unread. Undefined at the end. */
  async peek(): Promise<string | undefined> {
    do {
      VISIBLE.lastIndex = this.at;
      const found = VISIBLE.exec(this.text);
      this.take(found?.index ?? this.text.length);
      if (found) return found[0];
    } while (await this.refill());
    return undefined;
  }

  /** Reads the next character if it is this one. */
  async accept(character: string): Promise<boolean> {
    const found = (await this.peek()) === character;
    if (found) this.at++;
    return found;
  }

  /** Reads to the end of the line, and gives its first characters. */
  async skipLine(): Promise<string> {
    let start = "";
    do {
      const end = this.text.indexOf("\n", this.at);
      start = (start + this.take(end === -1 ? this.text.length : end)).slice(0, 40);
      if (end !== -1) break;
    } while (await this.refill());
    return start;
  }

  /** The text of the next value. Throws a `SyntaxError` or a `RangeError` whose message is for the file's owner. */
  async value(): Promise<string> {
    const first = await this.peek();
    if (first === undefined) throw new SyntaxError("The file ends before this record does");
    if (",:]}".includes(first)) throw new SyntaxError(`There is a "${first}" where a value should be`);
    let pattern = '"[{'.includes(first) ? IN_BRACKETS : IN_WORD;
    let depth = 0;
    let value = "";
    for (let from = this.at; ; ) {
      pattern.lastIndex = from;
      const found = pattern.test(this.text) ? this.text[pattern.lastIndex - 1] : undefined;
      if (found === undefined) {
        // An escape may be the last thing in a chunk, and what it escapes the first in the next.
        from = Math.max(0, from - this.text.length);
        value += this.take(this.text.length);
        if (value.length > MAX_RECORD_SIZE) throw new RangeError(`${RECORD_TOO_LARGE}, or a bracket is not closed`);
        if (await this.refill()) continue;
        if (pattern === IN_WORD) return value;
        throw new SyntaxError("It is cut short: a bracket or a quote is never closed");
      }
      from = pattern.lastIndex;
      if (pattern === IN_WORD) return value + this.take(from - 1);
      if (found === "\n") {
        this.take(from - 1);
        throw new SyntaxError(`A quote is not closed on line ${this.line}. A line break inside text is written \\n`);
      }
      if (found === "\\") from++;
      else if (found === '"') pattern = pattern === IN_STRING ? IN_BRACKETS : IN_STRING;
      else depth += found === "[" || found === "{" ? 1 : -1;
      if (depth === 0 && pattern === IN_BRACKETS) return value + this.take(from);
    }
  }

  private take(end: number): string {
    const taken = this.text.slice(this.at, end);
    this.at = end;
    for (let at = taken.indexOf("\n"); at !== -1; at = taken.indexOf("\n", at + 1)) this.line++;
    return taken;
  }

  /** JSON has no raw line end inside a string, so all three kinds can become one. */
  private async refill(): Promise<boolean> {
    const next = await this.chunks.next();
    if (next.done) return false;
    const chunk = this.afterReturn ? next.value.replace(/^\n/, "") : next.value;
    this.afterReturn = next.value.endsWith("\r");
    this.text = chunk.replace(/\r\n?/g, "\n");
    this.at = 0;
    return true;
  }
}
