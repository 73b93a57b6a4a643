/** In percent: the two intervals that every model gives, that are calibrated, and that the verdicts rest on. */
export const VERDICT_LEVELS = [80, 95];
export const VERDICT_INTERVALS = `the ${VERDICT_LEVELS.join('% and ')}% intervals`;

/** From the lowest bound of these rising interval levels to the highest, with the median between. */
export function probabilitiesOf(intervalLevels: number[]): number[] {
  const tails = intervalLevels.map((level) => (100 - level) / 200);
  return [...tails.toReversed(), 0.5, ...tails.map((tail) => 1 - tail)];
}
