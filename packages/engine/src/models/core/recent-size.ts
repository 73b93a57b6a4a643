/** The spans of the two exponential means, and the share of the shorter. */
const SPANS = { short: 8, long: 120 };
const SHORT_SHARE = 0.6;
/** An error counts for at most this many of the usual size. */
const CLIP = 6;
/** A share of the mean size so far. It keeps a range from closing while a series stands still. */
const FLOOR = 0.1;

/**
 * The recent mean size of the errors up to each row. Sizes, not squares, so that a few large errors do not rule it.
 * It starts from a `prior` size, which weighs as much as so many rows.
 */
export function recentSizes(errors: Float64Array, prior = { size: 0, rows: 0 }): Float64Array {
  const sizes = new Float64Array(errors.length);
  let [short, long, all, count] = [prior.size, prior.size, prior.size, prior.rows];
  for (let row = 0; row < errors.length; row++) {
    if (Number.isFinite(errors[row])) {
      const size = Math.min(Math.abs(errors[row]), (count >= 10 && CLIP * Math.max(short, long)) || Infinity);
      count++;
      short += (size - short) / Math.min(count, (SPANS.short + 1) / 2);
      long += (size - long) / Math.min(count, (SPANS.long + 1) / 2);
      all += (size - all) / count;
    }
    sizes[row] = Math.max(SHORT_SHARE * short + (1 - SHORT_SHARE) * long, FLOOR * all);
  }
  return sizes;
}
