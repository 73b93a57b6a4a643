/** Works on up to `width()` items at once, and gives the results in the items' order. Few results wait in memory. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  width: () => number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (const item of items) {
    const result = work(item);
    // Its error is thrown when its turn comes.
    result.catch(() => undefined);
    started.push(result);
    while (started.length >= width()) yield await (started.shift() as Promise<Result>);
  }
  for (const result of started) yield await result;
}
