import type { Feature } from '../features/feature.ts';
import { fourier } from '../features/fourier.ts';
import { technical } from '../features/technical.ts';
import { sliceSeries, type Series } from '../series/series.ts';
import { spacingOf } from '../series/spacing.ts';

type Columns = Record<string, Float64Array>;

/** Longer than any window, and long enough for an exponential mean to forget its start. */
const WARM_UP = 1000;

function lastRowsOf(
  compute: Feature['compute'],
  options: Record<string, unknown>,
  series: Series,
  rows: number,
  warmUp = WARM_UP,
): Columns {
  const recent = sliceSeries(series, Math.max(series.times.length - rows - warmUp, 0), Infinity);
  const context = {
    scale: 'difference',
    spacing: spacingOf(series.times),
    isTarget: false,
    options,
  } as const;
  return Object.fromEntries(
    Object.entries(compute(recent, context)).map(([name, values]) => [name, values.subarray(-rows)]),
  );
}

/** The last rows of the `technical` set. */
export const indicatorsOf = (series: Series, rows: number): Columns =>
  lastRowsOf(technical.compute, {}, series, rows);

/** The last rows of the `fourier` set's trends, and those that are made with just these rows in view at once. */
export function fourierTrendsOf(series: Series, rows: number): { causal: Columns; hindsight: Columns } {
  const { compute, hindsight = compute, options } = fourier as Feature;
  const defaults = options?.parse({}) ?? {};
  return {
    causal: lastRowsOf(compute, defaults, series, rows),
    hindsight: lastRowsOf(hindsight, defaults, series, rows, 0),
  };
}
