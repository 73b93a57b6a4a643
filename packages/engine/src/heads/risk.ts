import { varianceOf } from '../features/variance.ts';
import { LEVELS, MEDIAN } from '../statistics/quantiles.ts';
import { anchorsOf, betweenAnchors, type QuantileOutlook } from './anchors.ts';
import { creditFor, dampingOf, type Damping } from './damping.ts';
import { beforeHeldOut, type Formula, type Head } from './head.ts';
import { linearSignal, signalAt, type Term } from './linear-signal.ts';
import {
  baselineOf,
  CENTRE,
  LOWER,
  OUTPUTS_PER_HORIZON,
  riskLoss,
  UPPER,
  VARIANCE,
  type Baseline,
} from './risk-loss.ts';
import { deviationsOf, targetsOf } from './targets.ts';

type Correction = Baseline & Damping & { trend: number; terms: Term[]; credit: number };

/** Past this, a stretch grows in a straight line. That keeps it finite, and makes it an ELU. */
export const STRETCH_KNEE = 3;

const stretchOf = (x: number): number =>
  x <= STRETCH_KNEE ? Math.exp(x) : Math.exp(STRETCH_KNEE) * (1 + x - STRETCH_KNEE);

const sideOf = (quantile: number): number => (quantile < MEDIAN ? LOWER : UPPER);

/** Corrects the training quantiles of the change, in units of its deviation, and is trusted as far as it has earned. */
export const riskHead = (lookback: number): Head<Correction[]> => ({
  width: OUTPUTS_PER_HORIZON,
  fitted: anchorsOf,

  teach({ series, scale, levels, table }, anchors, heldOutFrom) {
    const variance = varianceOf(series, scale);
    const known = anchors.map((horizon) => {
      const targets = targetsOf(levels, variance, horizon);
      const { terms, rest } = linearSignal(table, targets.changes, horizon, lookback);
      return { ...targets, changes: rest, terms };
    });
    const baselines = known.map(baselineOf);
    const fitting = known.map((one) => ({
      ...one,
      changes: beforeHeldOut(one.changes, one.horizon, heldOutFrom),
    }));
    return {
      fitting: riskLoss(fitting, baselines),
      heldOut: riskLoss(known, baselines),
      settle: (outputs, cutoffs) =>
        known.map(({ horizon, changes, trend, terms }, index) => {
          const samples = [...cutoffs.keys()].filter((i) => Number.isFinite(changes[cutoffs[i]]));
          const centres = Float64Array.from(
            samples,
            (i) => outputs[(i * known.length + index) * OUTPUTS_PER_HORIZON + CENTRE],
          );
          const outcomes = Float64Array.from(samples, (i) => changes[cutoffs[i]]);
          const credit = creditFor(levels.length, horizon);
          return { ...baselines[index], ...dampingOf(centres, outcomes, horizon), trend, terms, credit };
        }),
    };
  },

  outlooks({ series, scale, table }, { horizons, firstCutoff }, outputs, corrections) {
    const anchors = anchorsOf(horizons);
    const variance = varianceOf(series, scale);
    const outlooks = corrections.map((head, index): QuantileOutlook => {
      const output = (i: number, which: number): number =>
        outputs[(i * anchors.length + index) * OUTPUTS_PER_HORIZON + which];
      const stretch = (i: number, which: number): number => stretchOf(head.credit * output(i, which));
      const deviations = deviationsOf(variance, anchors[index], firstCutoff);
      const shift = (i: number): number =>
        signalAt(head.terms, table, firstCutoff + i) + head.slope * (output(i, CENTRE) - head.offset);
      return {
        mean: deviations.map((deviation, i) => head.trend + deviation * (head.mean + shift(i))),
        variance: deviations.map((deviation, i) => deviation ** 2 * head.variance * stretch(i, VARIANCE)),
        quantiles: head.quantiles.map((bound, k) =>
          deviations.map(
            (deviation, i) => head.trend + deviation * (shift(i) + bound * stretch(i, sideOf(k))),
          ),
        ),
      };
    });
    return horizons.map((horizon) => betweenAnchors(anchors, outlooks, horizon));
  },

  readout: (corrections, widening) => ({
    names: LEVELS.map((level) => `${100 * level}%`),
    meaning:
      'Quantiles of the change, in deviations. Average them over the members; then change = trend + deviation × value. ' +
      'Over h rows, deviation² = k·σ² + (h − k)·(the mean of v so far), with k = (1 − 0.99^h) / 0.01.',
    trends: corrections.map(({ trend }) => trend),
    formulas: corrections.map(({ quantiles, slope, offset, credit, terms }, horizon) =>
      quantiles.map((bound, k): Formula => ({
        constant: -slope * offset,
        outputs: [{ index: CENTRE, weight: slope }],
        stretches: [{ index: sideOf(k), rate: credit, weight: bound * widening[horizon][k] }],
        window: terms,
      })),
    ),
  }),
});
