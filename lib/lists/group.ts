/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function addTo<Item, Key>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function distinct<Item>(items: Iterable<Item | null | undefined>): Item[] {
  return [...new Set(items)].filter((item) => item !== undefined && item !== null);
}

/** `flatMap` of lists, which is slow where there are thousands. */
export function joinLists<Owner, Item>(owners: Owner[], listOf: (owner: Owner) => Item[]): Item[] {
  const all: Item[] = [];
  for (const owner of owners) for (const item of listOf(owner)) all.push(item);
  return all;
}
