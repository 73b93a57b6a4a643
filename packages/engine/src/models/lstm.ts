import * as z from 'zod';
import { toMatrix, type Table } from '../features/table.ts';
import { varianceOf } from '../features/variance.ts';
import { network, type Network } from '../kernels/network.ts';
import type { NetworkOptions } from '../kernels/network-options.ts';
import { createRandom, deriveSeed } from '../random.ts';
import { MEDIAN } from '../statistics/quantiles.ts';
import { anchorsOf, betweenAnchors, type QuantileOutlook } from './anchors.ts';
import { creditFor, dampingOf, type Damping } from './damping.ts';
import { linearSignal, signalAt, type Term } from './linear-signal.ts';
import type { Model } from './model.ts';
import {
  baselineOf,
  CENTRE,
  LOWER,
  OUTPUTS_PER_HORIZON,
  riskLoss,
  UPPER,
  VARIANCE,
  type Baseline,
} from './risk-head.ts';
import { targetsOf, unitVariances, WARM_UP } from './targets.ts';
import { outputsAt, train } from './train.ts';

const options = z.strictObject({
  units: z.int().min(1).max(512).default(16).describe('size of the hidden state'),
  lookback: z.int().min(1).max(2520).default(21).describe('rows in each window'),
  seeds: z.int().min(1).max(100).default(3).describe('networks that are trained and averaged'),
  epochs: z.int().min(0).max(10_000).default(50).describe('most passes over the training rows'),
  patience: z.int().min(1).default(5).describe('passes without a held-out gain before training stops'),
  batch: z.int().min(1).max(4096).default(72).describe('windows in each optimiser step'),
  rate: z.number().positive().max(1).default(0.002).describe("AdamW's learning rate"),
  weightDecay: z.number().min(0).max(10).default(0.01).describe("AdamW's weight decay"),
  clip: z.number().positive().default(1).describe('largest norm of the gradient'),
});
export type LstmOptions = z.input<typeof options>;

interface State {
  weights: Float32Array;
  heads: (Baseline & Damping & { trend: number; terms: Term[]; credit: number })[];
  epochs: number;
  bestEpoch: number;
}

const range = (start: number, end: number): Int32Array =>
  Int32Array.from({ length: end - start }, (_, i) => start + i);

/** Runs `use` on a network over the table's rows from `start` on, then frees it. */
function withNetwork<Result>(
  table: Table,
  [start, end]: [number, number],
  settings: Omit<NetworkOptions, 'cell' | 'inputs'>,
  use: (net: Network, x: Float32Array) => Result,
): Result {
  // A series that has never moved has no usable column; it gets one of zeros.
  const inputs = Math.max(table.length, 1);
  const x = table.length > 0 ? toMatrix(table, start, end) : new Float32Array(end - start);
  const net = network({ cell: 'lstm', inputs, skip: true, head: 'zero', ...settings });
  try {
    return use(net, x);
  } finally {
    net.dispose();
  }
}

/** One small LSTM for all horizons, which corrects the training quantiles of the change in units of its deviation. */
export const lstm: Model<z.output<typeof options>, State> = {
  options,
  pipeline: ['risk', 'movement', 'fill', 'standardise'],
  members: ({ seeds }) => seeds,
  fewestRows: (horizon, { lookback }) => Math.max(lookback, WARM_UP) + Math.max(120, 2 * horizon),

  fit({ series, scale, levels, table }, { horizons, heldOutFrom, seed, threads }, settings) {
    const { units, lookback, rate, weightDecay, clip } = settings;
    const variance = varianceOf(series, scale);
    const known = anchorsOf(horizons).map((horizon) => {
      const targets = targetsOf(levels, variance, horizon);
      const { terms, rest } = linearSignal(table, targets.changes, horizon, lookback);
      return { ...targets, changes: rest, terms };
    });
    const beforeHeldOut = known.map((targets) => ({
      ...targets,
      changes: targets.changes.subarray(0, Math.max(heldOutFrom + 1 - targets.horizon, 0)),
    }));
    const baselines = known.map(baselineOf);
    const first = Math.max(lookback - 1, WARM_UP);
    const fitting = { cutoffs: range(first, heldOutFrom), loss: riskLoss(beforeHeldOut, baselines) };
    const heldOut = {
      cutoffs: range(Math.max(first, heldOutFrom), levels.length),
      loss: riskLoss(known, baselines),
    };
    const outputs = OUTPUTS_PER_HORIZON * known.length;
    const shape = { units: [units], outputs, seed, threads, optimiser: { rate, weightDecay, clip } };

    return withNetwork(table, [0, levels.length], shape, (net, x) => {
      const progress = train(net, x, { fitting, heldOut }, settings, createRandom(deriveSeed(seed, 'order')));
      const predicted = outputsAt(net, x, heldOut.cutoffs, lookback);
      const heads = known.map(({ horizon, changes, trend, terms }, index) => {
        const samples = [...heldOut.cutoffs.keys()].filter((i) =>
          Number.isFinite(changes[heldOut.cutoffs[i]]),
        );
        const centres = Float64Array.from(
          samples,
          (i) => predicted[i * outputs + index * OUTPUTS_PER_HORIZON + CENTRE],
        );
        const outcomes = Float64Array.from(samples, (i) => changes[heldOut.cutoffs[i]]);
        const credit = creditFor(levels.length, horizon);
        return { ...baselines[index], ...dampingOf(centres, outcomes, horizon), trend, terms, credit };
      });
      return { weights: net.weights(), heads, ...progress };
    });
  },

  predict(
    { series, scale, levels, table },
    { horizons, firstCutoff },
    { weights, heads },
    { units, lookback },
  ) {
    const anchors = anchorsOf(horizons);
    const outputs = OUTPUTS_PER_HORIZON * anchors.length;
    const variance = varianceOf(series, scale);
    // Cutoffs with less than a window behind them keep outputs of zero, which is the baseline.
    const firstFull = Math.max(firstCutoff, lookback - 1);
    const start = firstFull - lookback + 1;
    const predicted = new Float32Array((levels.length - firstCutoff) * outputs);
    withNetwork(table, [start, levels.length], { units: [units], outputs, weights }, (net, x) => {
      const cutoffs = range(firstFull - start, levels.length - start);
      predicted.set(outputsAt(net, x, cutoffs, lookback), (firstFull - firstCutoff) * outputs);
    });

    const outlooks = heads.map((head, index): QuantileOutlook => {
      const output = (i: number, which: number): number =>
        predicted[i * outputs + index * OUTPUTS_PER_HORIZON + which];
      const stretch = (i: number, which: number): number => Math.exp(head.credit * output(i, which));
      const deviations = unitVariances(variance, anchors[index]).subarray(firstCutoff).map(Math.sqrt);
      const shift = (i: number): number =>
        signalAt(head.terms, table, firstCutoff + i) + head.slope * (output(i, CENTRE) - head.offset);
      return {
        mean: deviations.map((deviation, i) => head.trend + deviation * (head.mean + shift(i))),
        variance: deviations.map((deviation, i) => deviation ** 2 * head.variance * stretch(i, VARIANCE)),
        quantiles: head.quantiles.map((bound, k) =>
          deviations.map(
            (deviation, i) =>
              head.trend + deviation * (shift(i) + bound * stretch(i, k < MEDIAN ? LOWER : UPPER)),
          ),
        ),
      };
    });
    return horizons.map((horizon) => betweenAnchors(anchors, outlooks, horizon));
  },

  summarise: ({ epochs, bestEpoch }) => ({ epochs, bestEpoch }),
};
