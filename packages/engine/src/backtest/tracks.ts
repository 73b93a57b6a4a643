import type { FullOutlook } from '../models/complete.ts';
import type { Predict } from '../options/settings.ts';
import type { Track } from '../scoring/track.ts';
import { comingVariances } from '../series/outcomes.ts';
import { changeBetween, levelsOf, valueAfter, type Scale } from '../series/scale.ts';

import { MEDIAN } from '../statistics/quantiles.ts';
import { calibrate, type Calibration } from './calibrate.ts';
import type { Dataset } from './dataset.ts';

/** The cutoffs from the row `start` to the last. */
export interface Stretch {
  dataset: Dataset;

  predict: Predict;
  start: number;
  /** Cutoffs before this row are forecast in log returns, and later ones in differences. */
  logRows: number;
}

export interface ModelOutlook {
  name: string;
  baseline: boolean;
  outlook: FullOutlook;
  earlier?: Calibration | null;
}

interface Meaning {
  /** The outcomes of what the user asked to predict. */
  y: Float64Array;
  /** What has a range, and the outcome that matures at each cutoff in its units. */
  range?: { boundsOf(outlook: FullOutlook): Float64Array[]; matured: Float64Array };
  express(
    outlook: FullOutlook,
    bounds: Float64Array[],
  ): { value: Float64Array; quantiles: Float64Array[] | null };
}

const scaleAt = (row: number, logRows: number): Scale => (row < logRows ? 'log' : 'difference');

function pricesAfter(values: Float64Array, changes: Float64Array, logRows: number): Float64Array {
  const prices = new Float64Array(changes.length);
  for (let i = 0; i < prices.length; i++) prices[i] = valueAfter(values[i], changes[i], scaleAt(i, logRows));
  return prices;
}

function meaningOf({ dataset, predict, start, logRows }: Stretch, horizon: number): Meaning {
  const { values } = dataset.target;
  /** By the row at which each outcome ends. */
  const ending = (of: (from: number, to: number, cutoff: number) => number): Float64Array =>
    values
      .subarray(start)
      .map((to, i) => (start + i < horizon ? NaN : of(values[start + i - horizon], to, start + i - horizon)));

  if (predict === 'direction') {
    return {
      y: ending((from, to) => Number(to > from)).subarray(horizon),
      express: ({ pUp }) => ({ value: pUp, quantiles: null }),
    };
  }
  if (predict === 'volatility') {
    const annualised = (variances: Float64Array): Float64Array =>
      variances.map((variance) => Math.sqrt((dataset.spacing.rowsPerYear / horizon) * variance));
    const first = Math.max(start - horizon, 0);
    const coming = annualised(comingVariances(levelsOf(values.subarray(first), 'log'), horizon));
    const matured = ending((_from, _to, cutoff) => coming[cutoff - first]);
    return {
      y: matured.subarray(horizon),
      range: { boundsOf: ({ varianceQuantiles }) => varianceQuantiles.map(annualised), matured },
      express: ({ variance }, bounds) => ({
        value: annualised(variance),
        quantiles: bounds.map((column) => column.map((bound) => Math.max(bound, 0))),
      }),
    };
  }

  const asPrice = predict === 'price';
  return {
    y: ending((from, to) => (asPrice ? to : to / from - 1)).subarray(horizon),
    range: {
      boundsOf: ({ quantiles }) => quantiles,
      matured: ending((from, to, cutoff) => changeBetween(from, to, scaleAt(cutoff, logRows))),
    },
    express(_, bounds) {
      const quantiles = bounds.map((column) =>
        asPrice ? pricesAfter(values.subarray(start), column, logRows - start) : column.map(Math.expm1),
      );
      return { value: quantiles[MEDIAN], quantiles };
    },
  };
}

/** Turns one horizon's outlooks into forecasts. The baselines stay as defined; other models' ranges are calibrated. */
export function trackOf(
  stretch: Stretch,
  horizon: number,
  outlooks: ModelOutlook[],
): { track: Track; calibrations: (Calibration | null)[] } {
  const { name: series, values } = stretch.dataset.target;
  const meaning = meaningOf(stretch, horizon);
  const { y, range } = meaning;
  const ranges = outlooks.map(({ baseline, outlook, earlier }) =>
    range && !baseline
      ? calibrate(range.boundsOf(outlook), range.matured, horizon, earlier ?? undefined)
      : { quantiles: range?.boundsOf(outlook) ?? [], calibration: null },
  );
  const track: Track = {
    series,
    horizon,
    predict: stretch.predict,
    scale: stretch.logRows === values.length ? 'log' : 'difference',
    atCutoff: values.slice(stretch.start),
    y,
    forecasts: outlooks.map(({ name, outlook }, index) => ({
      model: name,
      pUp: outlook.pUp,
      ...meaning.express(outlook, ranges[index].quantiles),
    })),
  };
  return { track, calibrations: ranges.map(({ calibration }) => calibration) };
}
