/** The first item with the least key. There must be at least one. */
export const minBy = <Item>(items: Item[], keyOf: (item: Item) => number): Item =>
  items.reduce((best, item) => (keyOf(item) < keyOf(best) ? item : best));

export const maxBy = <Item>(items: Item[], keyOf: (item: Item) => number): Item =>
  minBy(items, (item) => -keyOf(item));
