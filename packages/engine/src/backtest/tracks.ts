import type { FullOutlook } from '../models/complete.ts';
import type { Track, TrackForecast } from '../scoring/track.ts';
import { comingVariances } from '../series/outcomes.ts';
import { changeBetween, levelsOf, positiveRows, valueAfter } from '../series/scale.ts';
import { MEDIAN } from '../statistics/quantiles.ts';
import { calibrate } from './calibrate.ts';
import type { Plan } from './plan.ts';

export interface ModelOutlook {
  name: string;
  baseline: boolean;
  outlook: FullOutlook;
}

type Express = (outlook: FullOutlook, calibrated: boolean) => Pick<TrackForecast, 'value' | 'quantiles'>;

/** The outcomes of what the user asked to predict, and how an outlook becomes a forecast of them. */
function meaningOf(
  { settings, dataset, spacing, folds }: Plan,
  horizon: number,
): { y: Float64Array; express: Express } {
  const values = dataset.target.values.subarray(folds[0].start);
  const outcomes = (of: (from: number, to: number, i: number) => number): Float64Array =>
    values.subarray(horizon).map((to, i) => of(values[i], to, i));

  if (settings.predict === 'direction') {
    return {
      y: outcomes((from, to) => Number(to > from)),
      express: ({ pUp }) => ({ value: pUp, quantiles: null }),
    };
  }
  if (settings.predict === 'volatility') {
    const annualised = (variances: Float64Array): Float64Array =>
      variances.map((variance) => Math.sqrt((spacing.rowsPerYear / horizon) * variance));
    const y = annualised(comingVariances(levelsOf(values, 'log'), horizon));
    const express: Express = ({ variance, varianceQuantiles }, calibrated) => {
      const bounds = varianceQuantiles.map(annualised);
      const quantiles = calibrated ? calibrate(bounds, y, horizon) : bounds;
      return {
        value: annualised(variance),
        quantiles: quantiles.map((column) => column.map((bound) => Math.max(bound, 0))),
      };
    };
    return { y, express };
  }

  const logCutoffs = (folds.findLast(({ scale }) => scale === 'log')?.end ?? 0) - folds[0].start;
  const scaleAt = (i: number): 'log' | 'difference' => (i < logCutoffs ? 'log' : 'difference');
  const changes = outcomes((from, to, i) => changeBetween(from, to, scaleAt(i)));
  const asPrice = settings.predict === 'price';
  const express: Express = (outlook, calibrated) => {
    const quantiles = (calibrated ? calibrate(outlook.quantiles, changes, horizon) : outlook.quantiles).map(
      (column) =>
        column.map((change, i) => (asPrice ? valueAfter(values[i], change, scaleAt(i)) : Math.expm1(change))),
    );
    return { value: quantiles[MEDIAN], quantiles };
  };
  return { y: outcomes((from, to) => (asPrice ? to : to / from - 1)), express };
}

/** Turns one horizon's outlooks into forecasts. The baselines stay as defined; other models' ranges are calibrated. */
export function trackOf(plan: Plan, horizon: number, outlooks: ModelOutlook[]): Track {
  const { name: series, values } = plan.dataset.target;
  const { y, express } = meaningOf(plan, horizon);
  return {
    series,
    horizon,
    predict: plan.settings.predict,
    scale: positiveRows(values) === values.length ? 'log' : 'difference',
    atCutoff: values.slice(plan.folds[0].start),
    y,
    forecasts: outlooks.map(({ name, baseline, outlook }) => ({
      model: name,
      pUp: outlook.pUp,
      ...express(outlook, !baseline),
    })),
  };
}
