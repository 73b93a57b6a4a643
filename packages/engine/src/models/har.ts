import * as z from 'zod';
import { ones, regress } from '../estimation/regression.ts';
import { trailingMean } from '../features/trailing.ts';
import { varianceOf } from '../features/variance.ts';
import { combineColumns } from '../kernels/linear.ts';
import { listOf } from '../options/values.ts';
import { comingVariances } from '../series/outcomes.ts';
import { mean } from '../statistics/mean.ts';
import type { Rows } from './model.ts';
import { volatilityModel } from './volatility.ts';

export interface Har {
  windows: number[];
  /** Added to a variance before its log is taken. */
  floor: number;
  /** By horizon: the constant's weight, then each window's. */
  weights: Float64Array[];
}

/** Of the mean variance. It keeps the log of a row that did not move from being an outlier. */
const FLOOR = 3e-4;
/** Times the largest of the past variances. Weights that were fitted on a series that stood still can promise far more. */
const MOST_GROWTH = 10;

function columnsOf(
  { series, scale }: Rows,
  { windows, floor }: Omit<Har, 'weights'>,
  start: number,
  end: number,
): Float64Array[] {
  const { own } = varianceOf(series, scale);
  const logs = windows.map((window) =>
    trailingMean(own, window)
      .subarray(start, end)
      .map((variance) => Math.log(variance + floor)),
  );
  return [ones(end - start), ...logs];
}

/** Corsi (2009), in logs: the coming variance from that of the last day, week, month and quarter. */
export const har = volatilityModel(
  z.strictObject({
    windows: listOf(z.int().min(1).max(10_000))
      .default([1, 5, 21, 63])
      .describe('the rows that each past variance is the mean of'),
  }),
  {
    fewestRows: (horizon, { windows }) => Math.max(...windows) + horizon + 30,

    fit(rows, horizons, { windows }): Har {
      const { series, scale, levels } = rows;
      const floor = Math.max(FLOOR * varianceOf(series, scale).longRun[levels.length - 1], Number.MIN_VALUE);
      const first = Math.max(...windows);
      const columns = columnsOf(rows, { windows, floor }, first, levels.length);
      const weights = horizons.map((horizon) => {
        const outcomes = comingVariances(levels, horizon)
          .subarray(first)
          .map((variance) => Math.log(variance + floor));
        const fit = regress(
          columns.map((column) => column.subarray(0, outcomes.length)),
          outcomes,
        );
        // Duan's smearing: the mean of a variance is above e to the mean of its log.
        return fit.weights.with(0, fit.weights[0] + Math.log(mean(fit.residuals.map(Math.exp))));
      });
      return { windows, floor, weights };
    },

    expect(rows, horizons, first, fit) {
      const columns = columnsOf(rows, fit, first, rows.levels.length);
      const { longRun } = varianceOf(rows.series, rows.scale);
      const largest = longRun.slice(first).map((variance) => Math.log(variance + fit.floor));
      for (const logs of columns.slice(1))
        for (let i = 0; i < logs.length; i++) largest[i] = Math.max(largest[i], logs[i]);
      return combineColumns(fit.weights, columns).map((logs, index) => ({
        mean: new Float64Array(logs.length),
        variance: logs.map((log, i) =>
          Math.exp(Math.min(log, largest[i] + Math.log(MOST_GROWTH * horizons[index]))),
        ),
      }));
    },

    summarise: ({ windows, weights: [shortest] }) => ({
      form: `HAR(${windows.join(',')}) in logs`,
      figures: {},
      curves: {},
      coefficients: ['constant', ...windows.map((window) => `variance${window}`)].map((name, i) => ({
        name,
        value: shortest[i],
        standardError: null,
      })),
    }),
  },
);
