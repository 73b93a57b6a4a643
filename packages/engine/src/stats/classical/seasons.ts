import { rolling } from '../../numeric/kernels/rolling.ts';
import { mean } from '../../numeric/statistics/mean.ts';

/**
 * Classical decomposition: for each phase, the mean difference from, or ratio to, the centred moving average. A phase
 * that is always missing gets a neutral index.
 */
export function seasonalIndices(values: Float64Array, period: number, isRatio: boolean): Float64Array {
  const trailing = rolling(values, { window: period, stats: ['mean'] }).mean;
  const [before, after] = [(period - 1) >> 1, period >> 1];
  const [sums, counts] = [new Float64Array(period), new Float64Array(period)];
  for (let row = 0; row + after < values.length; row++) {
    const trend = (trailing[row + before] + trailing[row + after]) / 2;
    if (Number.isNaN(trend)) continue;
    sums[row % period] += isRatio ? values[row] / trend : values[row] - trend;
    counts[row % period]++;
  }
  const indices = sums.map((sum, phase) => (counts[phase] > 0 ? sum / counts[phase] : Number(isRatio)));
  const usual = mean(indices);
  return indices.map((index) => (isRatio ? index / usual : index - usual));
}

export const deseasonalised = (values: Float64Array, indices: Float64Array, isRatio: boolean): Float64Array =>
  values.map((value, row) =>
    isRatio ? value / indices[row % indices.length] : value - indices[row % indices.length],
  );

/** The least-squares line, with the rows numbered from 1. NaN is ignored. */
export function linearTrend(values: Float64Array): { intercept: number; slope: number } {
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
  return { intercept: values[0] + (sumY - slope * sumX) / count, slope };
}
