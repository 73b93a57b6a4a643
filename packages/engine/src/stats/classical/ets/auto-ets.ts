import type * as z from 'zod';
import type { Criteria, SearchedModel } from '../../../numeric/estimation/criteria.ts';
import { assertNoConflict, parseOptions } from '../../../numeric/options/parse.ts';
import { normalPath, period, seriesToFit, stepsOf, type ForecastPath, type Values } from '../given.ts';
import { fitEts } from './fit.ts';
import { errorVariances, multiplicativeVariances, smooth } from './forecast.ts';
import {
  checkEts,
  etsOptions,
  LEVEL,
  nameOf,
  SEASON,
  smoothingOf,
  TREND,
  wantsSeason,
  type Form,
} from './forms.ts';

const schema = etsOptions.extend({ period: period.default(1) });

export type AutoEtsOptions = z.input<typeof schema>;

export interface EtsFit extends Form, Criteria {
  /** Such as `ETS(M,Ad,M)`. */
  name: string;
  /** Those of `alpha`, `beta`, `gamma` and `phi` that the form has. */
  smoothing: Record<string, number>;
  /** Before the first value. `seasons` starts with that value's own. */
  initial: { level: number; trend: number; seasons: Float64Array };
  /** Of the errors, which are relative if they are multiplicative. */
  variance: number;
  /** Each value less its forecast from those before. NaN at gaps. */
  residuals: Float64Array;
  /** The forms that were tried. */
  trace: SearchedModel[];
  forecast(horizon: number): ForecastPath;
}

/** Fits each form of exponential smoothing that the options leave, and keeps the best, as R's `ets` does. */
export function autoEts(given: Values, options: AutoEtsOptions = {}): EtsFit {
  const settings = parseOptions(schema, options);
  assertNoConflict(checkEts(settings), settings);
  const { all, first, values } = seriesToFit(given, 'ETS', settings, wantsSeason(settings));
  const ets = fitEts(values, settings.period, !values.some((value) => value <= 0), settings);
  const { form, set, ...figures } = ets;
  const seasons = set.slice(form.period > 1 ? SEASON : Infinity);
  const { predictions } = smooth(ets, values, 0);
  return {
    name: nameOf(form),
    ...form,
    smoothing: smoothingOf(form, set),
    initial: { level: set[LEVEL], trend: set[TREND], seasons },
    ...figures,
    residuals: all.map((value, row) => value - predictions[row - first]),
    forecast(horizon) {
      const steps = stepsOf(horizon);
      const smoothed = smooth(ets, values, steps);
      return normalPath(
        new Float64Array(steps).map((_, step) => smoothed.forecastAt(values.length - 1, step + 1)),
        form.error === 'additive'
          ? errorVariances(ets, steps)
          : multiplicativeVariances(ets, smoothed, steps),
      );
    },
  };
}
