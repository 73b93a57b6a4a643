/** Besides those of the jobs in hand. */
const MOST_BYTES = 256 * 2 ** 20;

/** Fetches and decodes each dataset once, and forgets those that were used longest ago. */
export function datasetCache<Dataset>(
  fetch: (key: string) => Promise<Buffer>,
  decode: (bytes: Buffer) => Dataset,
  mostBytes = MOST_BYTES,
): (key: string) => Promise<Dataset> {
  const entries = new Map<string, { dataset: Promise<Dataset>; bytes: number }>();

  async function load(key: string): Promise<Dataset> {
    const bytes = await fetch(key);
    const own = entries.get(key);
    if (own) own.bytes = bytes.length;
    let total = [...entries.values()].reduce((sum, entry) => sum + entry.bytes, 0);
    for (const [oldest, entry] of entries) {
      if (total <= mostBytes) break;
      if (entry === own || entry.bytes === 0) continue;
      entries.delete(oldest);
      total -= entry.bytes;
    }
    return decode(bytes);
  }

  return (key) => {
    const entry = entries.get(key) ?? { dataset: load(key), bytes: 0 };
    entries.delete(key);
    entries.set(key, entry);
    // A later job may find that it has been sent again.
    entry.dataset.catch(() => entries.delete(key));
    return entry.dataset;
  };
}
