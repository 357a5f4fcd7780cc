/** Consecutive items whose sizes add up to at most `limit`. A larger item is a batch by itself. */
export function* batchesOf<Item>(items: Iterable<Item>, limit: number, sizeOf: (item: Item) => number) {
  let batch: Item[] = [];
  let size = 0;
  for (const item of items) {
    if (batch.length > 0 && size + sizeOf(item) > limit) {
      yield batch;
      batch = [];
      size = 0;
    }
    batch.push(item);
    size += sizeOf(item);
  }
  if (batch.length > 0) yield batch;
}
