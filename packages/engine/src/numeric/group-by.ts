/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Item[],
  keyOf: (item: Item, index: number) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  items.forEach((item, index) => {
    const key = keyOf(item, index);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  });
  return groups;
}

/** The groups alone, in the order of their first items. */
export const groupsOf = <Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] => [
  ...groupBy(items, keyOf).values(),
];
