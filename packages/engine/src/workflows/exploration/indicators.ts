import type { Feature } from '../../features/core/feature.ts';
import { fourier } from '../../features/sets/fourier.ts';
import { technical } from '../../features/sets/technical.ts';
import { sliceSeries, type Series } from '../../series/series.ts';
import { spacingOf } from '../../series/spacing.ts';

type Columns = Record<string, Float64Array>;

/** Longer than any window, and long enough for an exponential mean to forget its start. */
const WARM_UP = 1000;

/** The last rows of a set's columns, with its default options. With hindsight, just those rows are in view. */
function lastRowsOf(
  feature: Feature,
  series: Series,
  rows: number,
  form: 'compute' | 'hindsight' = 'compute',
): Columns {
  const start = series.times.length - rows - (form === 'compute' ? WARM_UP : 0);
  const columns = feature[form]?.(sliceSeries(series, Math.max(start, 0), Infinity), {
    scale: 'difference',
    spacing: spacingOf(series.times),
    isTarget: false,
    options: feature.options?.parse({}) ?? {},
  });
  return Object.fromEntries(Object.entries(columns ?? {}).map(([name, all]) => [name, all.subarray(-rows)]));
}

export const indicatorsOf = (series: Series, rows: number): Columns => lastRowsOf(technical, series, rows);

export const fourierTrendsOf = (series: Series, rows: number): Record<'causal' | 'hindsight', Columns> => ({
  causal: lastRowsOf(fourier, series, rows),
  hindsight: lastRowsOf(fourier, series, rows, 'hindsight'),
});
