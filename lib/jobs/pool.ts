/** Works through items with this many at once. After a failure it starts no more, and throws once the rest have ended. */
export async function inPool<Item>(items: Item[], width: number, work: (item: Item) => Promise<void>): Promise<void> {
  const waiting = items.values();
  const failures: unknown[] = [];
  async function worker(): Promise<void> {
    for (let next = waiting.next(); !next.done && failures.length === 0; next = waiting.next()) {
      await work(next.value).catch((error: unknown) => failures.push(error));
    }
  }
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, worker));
  if (failures.length > 0) throw failures[0];
}

/** Writes at once, and together whatever comes during a write, so that a busy pool needs few transactions. */
export class GroupWriter<Item> {
  private waiting: Item[] = [];
  private writing: Promise<void> | undefined;
  private failure: { error: unknown } | undefined;

  constructor(
    private readonly write: (items: Item[]) => Promise<unknown>,
    private readonly most = 200,
  ) {}

  /** Resolves before the item is written, unless many are waiting. Throws if an earlier write failed. */
  async add(item: Item): Promise<void> {
    if (this.failure) throw this.failure.error;
    this.waiting.push(item);
    this.writing ??= this.drain();
    if (this.waiting.length >= this.most) await this.flush();
  }

  async flush(): Promise<void> {
    await this.writing;
    if (this.failure) throw this.failure.error;
  }

  private async drain(): Promise<void> {
    try {
      while (this.waiting.length > 0) await this.write(this.waiting.splice(0));
    } catch (error) {
      this.failure = { error };
    }
    this.writing = undefined;
  }
}
