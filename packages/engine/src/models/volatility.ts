import type * as z from 'zod';
import { ones } from '../estimation/regression.ts';
import { anchorsOf, betweenAnchors } from '../heads/anchors.ts';
import { baselineOf } from '../heads/risk-loss.ts';
import { targetsIn } from '../heads/targets.ts';
import { roots } from '../statistics/squares.ts';
import { weightedSum } from '../statistics/weighted-sum.ts';
import type { Model, Outlook, Rows, Summary, Takes } from './model.ts';

/** A method that forecasts the variance. */
export interface VarianceForecaster<Options, Fit> extends Pick<Model<Options>, 'inputs' | 'fewestRows'> {
  /** How far the range is moved towards its mirror image, since a few crashes decide its skew. */
  symmetry?: number;
  fit(rows: Rows, horizons: number[], options: Options): Fit;
  /** For each of the horizons that were fitted, from the row `first` on. */
  expect(rows: Rows, horizons: number[], first: number, fit: Fit, options: Options): Outlook[];
  summarise(fit: Fit): Summary;
}

export interface State<Fit> {
  fit: Fit;
  /** By anchor: what the training rows' changes did beside the forecasts, in the deviations that were forecast. */
  shapes: { trend: number; mean: number; quantiles: number[] }[];
}

/** Makes a model of it. The range is that of the training rows' outcomes, each in units of its own forecast (Barone-Adesi and others, 1999). */
export function volatilityModel<Options, Given, Fit>(
  options: z.ZodObject & z.ZodType<Options, Given>,
  forecaster: VarianceForecaster<NoInfer<Options>, Fit>,
): Model<Options, State<Fit>> & Takes<Given> {
  return {
    options,
    inputs: (settings) => forecaster.inputs?.(settings),
    members: () => 1,
    fewestRows: (horizon, settings) => forecaster.fewestRows(horizon, settings),

    fit(rows, { horizons }, settings) {
      const anchors = anchorsOf(horizons);
      const fit = forecaster.fit(rows, anchors, settings);
      const shapes = forecaster.expect(rows, anchors, 0, fit, settings).map((expected, index) => {
        const targets = targetsIn(roots(expected.variance), rows.levels, anchors[index], expected.mean);
        const { mean, quantiles } = baselineOf(targets);
        const mirrored = (forecaster.symmetry ?? 0) / 2;
        return {
          trend: targets.trend,
          mean,
          quantiles: quantiles.map(
            (bound, k) => bound - mirrored * (bound + quantiles[quantiles.length - 1 - k]),
          ),
        };
      });
      return { fit, shapes };
    },

    predict(rows, { horizons, firstCutoff }, { fit, shapes }, settings) {
      const anchors = anchorsOf(horizons);
      const outlooks = forecaster
        .expect(rows, anchors, firstCutoff, fit, settings)
        .map(({ mean, variance }, index) => {
          const shape = shapes[index];
          const columns = [mean, ones(mean.length), roots(variance)];
          const at = (offset: number): Float64Array => weightedSum(columns, [1, shape.trend, offset]);
          return { mean: at(shape.mean), variance, quantiles: shape.quantiles.map(at) };
        });
      return horizons.map((horizon) => betweenAnchors(anchors, outlooks, horizon));
    },

    summarise: ({ fit }) => forecaster.summarise(fit),
  };
}
