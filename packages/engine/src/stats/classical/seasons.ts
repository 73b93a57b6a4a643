import { rolling } from '../../numeric/kernels/rolling.ts';
import { mean } from '../../numeric/statistics/mean.ts';

/**
 * Classical decomposition: for each row of the first period, how the values of its season stand to their centred moving
 * average, as a difference or as a ratio. A season that gaps hide is taken as average.
 */
export function seasonalIndices(values: Float64Array, period: number, asRatios: boolean): Float64Array {
  const trailing = rolling(values, { window: period, stats: ['mean'] }).mean;
  const [before, after] = [(period - 1) >> 1, period >> 1];
  const [sums, counts] = [new Float64Array(period), new Float64Array(period)];
  for (let row = 0; row + after < values.length; row++) {
    const trend = (trailing[row + before] + trailing[row + after]) / 2;
    if (Number.isNaN(trend)) continue;
    sums[row % period] += asRatios ? values[row] / trend : values[row] - trend;
    counts[row % period]++;
  }
  const indices = sums.map((sum, phase) => (counts[phase] > 0 ? sum / counts[phase] : Number(asRatios)));
  const usual = mean(indices);
  return indices.map((index) => (asRatios ? index / usual : index - usual));
}

export const withoutSeason = (values: Float64Array, indices: Float64Array, asRatios: boolean): Float64Array =>
  values.map((value, row) =>
    asRatios ? value / indices[row % indices.length] : value - indices[row % indices.length],
  );

/** The least-squares line through the values, as its height a row before the first and its slope. */
export function lineThrough(values: Float64Array): { height: number; slope: number } {
  let [count, sumX, sumY, sumXX, sumXY] = [0, 0, 0, 0, 0];
  for (let row = 0; row < values.length; row++) {
    // Counting from the first value keeps a constant series at a slope of exactly zero.
    const y = values[row] - values[0];
    if (Number.isNaN(y)) continue;
    count++;
    sumX += row + 1;
    sumY += y;
    sumXX += (row + 1) ** 2;
    sumXY += (row + 1) * y;
  }
  const slope = count > 1 ? (sumXY - (sumX * sumY) / count) / (sumXX - sumX ** 2 / count) : 0;
  return { height: values[0] + (sumY - slope * sumX) / count, slope };
}
