import type * as z from 'zod';
import { varianceOf } from '../features/variance.ts';
import { anchorsOf, betweenAnchors } from '../heads/anchors.ts';
import { baselineOf, type Baseline } from '../heads/risk-loss.ts';
import { deviationsOf, targetsOf, WARM_UP } from '../heads/targets.ts';
import type { Sample } from '../kernels/trees.ts';
import { mean } from '../statistics/mean.ts';
import { squares } from '../statistics/squares.ts';
import { USUAL_INPUTS, type Model, type Summary } from './model.ts';

export interface Regressor<Options, Fit> {
  /** `unexplained` is the mean squared error on the held-out rows, of a fit that did not learn from them. */
  fit(
    samples: Record<'fitting' | 'heldOut' | 'all', Sample>,
    options: Options,
  ): { fit: Fit; unexplained: number };
  predict(fit: Fit, columns: Float64Array[]): Float64Array;
  /** Of the shortest horizon's fit. */
  summarise(fit: Fit, columns: string[]): Summary;
}

export interface State<Fit> {
  columns: string[];
  /** By anchor. `fit` is null where there was nothing to learn from. */
  heads: (Baseline & { trend: number; trust: number; narrowing: number; fit: Fit | null })[];
}

const FEWEST_OUTCOMES = 10;
/** Picking the best fit on n independent outcomes explains about this much / n of them by luck. */
const LUCK = 2;

/**
 * Makes a model of a regression on the last row's features: one for each horizon, of the change in deviations.
 * It is trusted, and the range narrowed, by what it explains on the held-out rows beyond luck.
 */
export function tabularModel<Options, Given, Fit>(
  options: z.ZodObject & z.ZodType<Options, Given>,
  regressor: Regressor<Options, Fit>,
): Model<Options, State<Fit>> & { options: z.ZodType<Options, Given> } {
  return {
    options,
    inputs: () => USUAL_INPUTS,
    members: () => 1,
    fewestRows: (horizon) => WARM_UP + Math.max(120, 2 * horizon),

    fit({ series, scale, levels, table }, { horizons, heldOutFrom }, settings) {
      const heads = anchorsOf(horizons).map((horizon) => {
        const targets = targetsOf(levels, varianceOf(series, scale), horizon);
        const { changes, trend } = targets;
        const baseline = baselineOf(targets);
        const sampleOf = (start: number, end: number): Sample => {
          const rows = [...changes.keys()].filter(
            (row) => row >= start && row < end && Number.isFinite(changes[row]),
          );
          const picked = (values: Float64Array): Float64Array =>
            new Float64Array(rows.length).map((_, i) => values[rows[i]]);
          return {
            columns: table.map(({ values }) => picked(values)),
            y: picked(changes).map((change) => change - baseline.mean),
          };
        };
        const [fitting, heldOut] = [sampleOf(0, heldOutFrom + 1 - horizon), sampleOf(heldOutFrom, Infinity)];
        if (table.length === 0 || Math.min(fitting.y.length, heldOut.y.length) < FEWEST_OUTCOMES)
          return { ...baseline, trend, trust: 0, narrowing: 1, fit: null };
        const { fit, unexplained } = regressor.fit(
          { fitting, heldOut, all: sampleOf(0, Infinity) },
          settings,
        );
        const explained = 1 - unexplained / mean(squares(heldOut.y));
        const earned = explained - (LUCK * horizon) / heldOut.y.length;
        return earned > 0
          ? { ...baseline, trend, trust: earned / explained, narrowing: Math.sqrt(1 - earned), fit }
          : { ...baseline, trend, trust: 0, narrowing: 1, fit };
      });
      return { columns: table.map(({ name }) => name), heads };
    },

    predict({ series, scale, table }, { horizons, firstCutoff }, { heads }) {
      const anchors = anchorsOf(horizons);
      const columns = table.map(({ values }) => values.subarray(firstCutoff));
      const outlooks = heads.map(({ fit, trend, trust, narrowing, ...baseline }, index) => {
        const deviations = deviationsOf(varianceOf(series, scale), anchors[index], firstCutoff);
        const shifts = fit === null ? new Float64Array(deviations.length) : regressor.predict(fit, columns);
        const at = (offset: number): Float64Array =>
          deviations.map((deviation, i) => trend + deviation * (trust * shifts[i] + offset));
        return {
          mean: at(baseline.mean),
          variance: deviations.map((deviation) => deviation ** 2 * baseline.variance),
          quantiles: baseline.quantiles.map((bound) => at(narrowing * bound)),
        };
      });
      return horizons.map((horizon) => betweenAnchors(anchors, outlooks, horizon));
    },

    summarise: ({ columns, heads: [{ fit }] }) =>
      fit === null ? { figures: {}, curves: {} } : regressor.summarise(fit, columns),
  };
}
