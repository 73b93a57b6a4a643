import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { withBenchmarks } from '../../scoring/benchmarks.ts';
import { PROBABILITIES } from '../../scoring/distribution/distribution.ts';
import type { ModelPredictions } from '../../scoring/predictions.ts';
import { spacingOf } from '../../series/spacing.ts';
import { seasonalPeriod } from '../../stats/diagnostics/period.ts';
import { atProbabilities } from './baselines.ts';
import type { DatedPredictions } from './result.ts';
import type { KnownSeries } from './screened-table.ts';

/**
 * A backtest's further benchmarks, at the predictions' cutoffs, which are these `rows` of the series.
 * Before one has seen an outcome, it is drift.
 */
export function benchmarksAt(
  predictions: DatedPredictions,
  { series }: KnownSeries,
  rows: number[],
): ModelPredictions[] {
  const { horizon, ds, forecasts, probabilities = PROBABILITIES } = predictions;
  const values = series.values.subarray(0, rowsBefore(series.times, ds[ds.length - 1] + 1));
  const start = Math.max(rows[0], horizon);
  if (series.kind === 'return' || start + horizon >= values.length) return [];
  const period = seasonalPeriod(series, values, spacingOf(series.times));
  const everyRow = { ...predictions, atCutoff: values.subarray(start) };
  const drift = forecasts[forecasts.length - 1];
  const picked = (own: Float64Array, fallback: Float64Array): Float64Array =>
    fallback.map((value, i) => own[rows[i] - start] ?? value);
  return (withBenchmarks(everyRow, { values, start, period }).benchmarks ?? []).map(
    ({ model, value, quantiles, pUp }) => {
      const bounds = quantiles && atProbabilities(quantiles, probabilities);
      return {
        model,
        value: picked(value, drift.value),
        quantiles: bounds && (drift.quantiles?.map((fallback, k) => picked(bounds[k], fallback)) ?? null),
        pUp: picked(pUp, drift.pUp),
      };
    },
  );
}
