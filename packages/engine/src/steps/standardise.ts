import type { Step } from './step.ts';

interface Scaling {
  column: number;
  mean: number;
  deviation: number;
}

const CLIP = 5;
const FEWEST_VALUES = 60;

function scalingOf(values: Float64Array, column: number): Scaling[] {
  let [count, sum, squares] = [0, 0, 0];
  for (let row = 0; row < values.length; row++) {
    if (!Number.isFinite(values[row])) continue;
    count++;
    sum += values[row];
  }
  const mean = sum / count;
  for (let row = 0; row < values.length; row++) {
    if (Number.isFinite(values[row])) squares += (values[row] - mean) ** 2;
  }
  const deviation = Math.sqrt(squares / count);
  return count >= FEWEST_VALUES && deviation > 1e-9 * Math.abs(mean) ? [{ column, mean, deviation }] : [];
}

/**
 * Gives each column mean 0 and deviation 1 on the training rows, clips it, and puts missing values at the mean.
 * A column that is constant there, or nearly all missing, is left out of the fold.
 */
export const standardise: Step<Scaling[]> = {
  kind: 'step',
  readsOutcome: false,
  fit: (table) => table.flatMap(({ values }, column) => scalingOf(values, column)),
  apply: (table, scalings) =>
    scalings.map(({ column, mean, deviation }) => {
      const { values } = table[column];
      const scaled = new Float64Array(values.length);
      for (let row = 0; row < values.length; row++) {
        if (Number.isFinite(values[row]))
          scaled[row] = Math.max(-CLIP, Math.min((values[row] - mean) / deviation, CLIP));
      }
      return { ...table[column], values: scaled };
    }),
};
