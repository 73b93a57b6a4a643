import { rowChanges } from './scale.ts';
import type { Series } from './series.ts';

const logs = (values: Float64Array): Float64Array => values.map(Math.log);
const growth = (values: Float64Array): Float64Array =>
  values.map((value, row) => value / values[row - 1] - 1);

/** By McCracken and Ng's codes for FRED-MD; code 1 is no change. */
const TRANSFORMS: Partial<Record<number, ((values: Float64Array) => Float64Array)[]>> = {
  2: [rowChanges],
  3: [rowChanges, rowChanges],
  4: [logs],
  5: [logs, rowChanges],
  6: [logs, rowChanges, rowChanges],
  7: [growth, rowChanges],
};

/** An input as its features see it. The rows stay, and those that the transform cannot fill are NaN. */
export function transformed(series: Series): Series {
  const steps = TRANSFORMS[series.transform ?? 1];
  return steps ? { ...series, values: steps.reduce((values, step) => step(values), series.values) } : series;
}
