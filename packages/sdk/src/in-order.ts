/** Works on up to `width()` items at once, and gives the results in the items' order. Few results wait in memory. */
export async function* inOrder<Item, Result>(
  items: Item[],
  width: () => number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (let next = 0; next < items.length || started.length > 0;) {
    while (next < items.length && started.length < width()) {
      const result = work(items[next++]);
      // Its error is thrown when its turn comes.
      result.catch(() => undefined);
      started.push(result);
    }
    yield await (started.shift() as Promise<Result>);
  }
}
