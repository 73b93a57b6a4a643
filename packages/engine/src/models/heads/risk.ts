import * as z from 'zod';
import type { Table } from '../../features/core/table.ts';
import { varianceOf } from '../../features/core/variance.ts';
import { real } from '../../numeric/schemas.ts';
import { MEDIAN, PROBABILITIES, type QuantileDistribution } from '../../scoring/distribution/distribution.ts';
import { anchorsOf, betweenAnchors } from '../core/anchors.ts';
import type { Formula } from '../core/export-spec.ts';
import { deviationsOf, scaledOutcomesOf } from '../core/scaled-outcomes.ts';
import { unconditionalOf, unconditionalSchema } from '../core/unconditional.ts';
import { beforeHeldOut, type Head } from './head.ts';
import { linearSignal, signalAt } from './linear-signal.ts';
import { CENTRE, LOWER, OUTPUTS_PER_HORIZON, riskLoss, UPPER, VARIANCE } from './risk-loss.ts';
import { centreShrinkage, spreadShrinkage, type Pairs } from './shrinkage.ts';

const correction = unconditionalSchema.extend({
  ...{ slope: real, offset: real, trend: real },
  terms: z.array(z.object({ column: z.int().min(0), lag: z.int().min(0), weight: real })),
  /** The shrinkage of the network's corrections to the spread. */
  credit: real,
});
type Correction = z.output<typeof correction>;

/** Past this, `expLinear` goes on in a straight line. That keeps it finite, and an ELU can express it. */
export const EXP_KNEE = 3;

export const expLinear = (x: number): number =>
  x <= EXP_KNEE ? Math.exp(x) : Math.exp(EXP_KNEE) * (1 + x - EXP_KNEE);

/** One horizon's distribution. Its outputs for consecutive cutoffs lie `stride` apart. */
function corrected(
  { trend, terms, slope, offset, credit, ...baseline }: Correction,
  deviations: Float64Array,
  outputs: Float32Array,
  stride: number,
  table: Table,
  firstCutoff: number,
): QuantileDistribution {
  const [mean, variance, ...quantiles] = Array.from(
    { length: 2 + PROBABILITIES.length },
    () => new Float64Array(deviations.length),
  );
  for (let i = 0, at = 0; i < deviations.length; i++, at += stride) {
    const shift = signalAt(terms, table, firstCutoff + i) + slope * (outputs[at + CENTRE] - offset);
    const lower = expLinear(credit * outputs[at + LOWER]);
    const upper = expLinear(credit * outputs[at + UPPER]);
    mean[i] = trend + deviations[i] * (baseline.mean + shift);
    variance[i] = deviations[i] ** 2 * baseline.variance * expLinear(credit * outputs[at + VARIANCE]);
    for (let k = 0; k < quantiles.length; k++)
      quantiles[k][i] =
        trend + deviations[i] * (shift + baseline.quantiles[k] * (k < MEDIAN ? lower : upper));
  }
  return { mean, variance, quantiles };
}

/** Corrects the training quantiles of the change, in units of its deviation, and is shrunk towards zero by its held-out t statistic. */
export const riskHead = (lookback: number): Head<Correction[]> => ({
  width: OUTPUTS_PER_HORIZON,
  isState: (state, columns) =>
    correction.safeParse(state).data?.terms.every(({ column, lag }) => column < columns && lag < lookback) ??
    false,
  fitted: anchorsOf,

  objective(rows, anchors, { heldOutFrom, candidates, pooled }) {
    const { levels, table } = rows;
    const known = anchors.map((horizon) => {
      const scaledOutcomes = scaledOutcomesOf(rows, horizon);
      // A pooled network is the one model of all the series.
      const { terms, rest } = linearSignal(
        pooled ? [] : table,
        scaledOutcomes.changes,
        horizon,
        lookback,
        candidates,
      );
      return { ...scaledOutcomes, changes: rest, terms };
    });
    const baselines = known.map(unconditionalOf);
    const fitting = known.map((one) => ({
      ...one,
      changes: beforeHeldOut(one.changes, one.horizon, heldOutFrom),
    }));
    const pairs = (outputs: Float32Array, cutoffs: Int32Array): Pairs[] =>
      known.map(({ changes }, index) => {
        const samples = [...cutoffs.keys()].filter((i) => Number.isFinite(changes[cutoffs[i]]));
        return {
          cutoffs: Int32Array.from(samples, (i) => cutoffs[i]),
          centres: Float64Array.from(
            samples,
            (i) => outputs[(i * known.length + index) * OUTPUTS_PER_HORIZON + CENTRE],
          ),
          changes: Float64Array.from(samples, (i) => changes[cutoffs[i]]),
        };
      });
    return {
      pairs,
      fitting: riskLoss(fitting, baselines),
      heldOut: riskLoss(known, baselines),
      // With no held-out outcome it keeps its initial outputs of zero.
      stopsEarly: true,
      stateFrom(outputs, cutoffs, shrinkage) {
        const shrinkages =
          shrinkage?.shrinkages ??
          pairs(outputs, cutoffs).map((own, index) => centreShrinkage(own, anchors[index]));
        return known.map(({ horizon, trend, terms }, index) => {
          const credit = spreadShrinkage(shrinkage?.rows ?? levels.length, horizon);
          return { ...baselines[index], ...shrinkages[index], trend, terms, credit };
        });
      },
    };
  },

  distributions({ series, scale, table }, { horizons, firstCutoff }, outputs, corrections) {
    const anchors = anchorsOf(horizons);
    const variance = varianceOf(series, scale);
    const distributions = corrections.map((correction, index) => {
      const deviations = deviationsOf(variance, anchors[index], firstCutoff);
      const own = outputs.subarray(index * OUTPUTS_PER_HORIZON);
      return corrected(correction, deviations, own, anchors.length * OUTPUTS_PER_HORIZON, table, firstCutoff);
    });
    return horizons.map((horizon) => betweenAnchors(anchors, distributions, horizon));
  },

  readout: (corrections, widening) => ({
    names: PROBABILITIES.map((level) => `${100 * level}%`),
    meaning:
      'Quantiles of the change, in deviations. Average them over the members; then change = trend + deviation × value. ' +
      'Over h rows, deviation² = k·σ² + (h − k)·(the mean of v so far), with k = (1 − 0.99^h) / 0.01.',
    trends: corrections.map(({ trend }) => trend),
    formulas: corrections.map(({ quantiles, slope, offset, credit, terms }, horizon) =>
      quantiles.map((bound, k): Formula => ({
        constant: -slope * offset,
        outputs: [{ index: CENTRE, weight: slope }],
        stretches: [
          { index: k < MEDIAN ? LOWER : UPPER, rate: credit, weight: bound * widening[horizon][k] },
        ],
        window: terms,
      })),
    ),
  }),
});
