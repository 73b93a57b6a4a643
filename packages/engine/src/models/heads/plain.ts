import * as z from 'zod';
import { varianceOf } from '../../features/core/variance.ts';
import { real, reals } from '../../numeric/schemas.ts';
import { normalQuantile } from '../../numeric/statistics/distributions.ts';
import { sigmoid } from '../../numeric/statistics/point-loss.ts';
import {
  scaled,
  scalingOf,
  scalingSchema,
  unscaled,
  type Scaler,
  type Scaling,
} from '../../numeric/statistics/scaling.ts';
import { meanSquare } from '../../numeric/statistics/squares.ts';
import { MEDIAN, PROBABILITIES, type Distribution } from '../../scoring/distribution/distribution.ts';
import type { Rows } from '../core/model.ts';
import { deviationsOf, scaledOutcomesOf } from '../core/scaled-outcomes.ts';
import { unconditionalOf, unconditionalSchema } from '../core/unconditional.ts';
import { beforeHeldOut, summed, type Head, type BatchLoss } from './head.ts';
import { horizonLoss, trainingLosses, type LossName } from './plain-losses.ts';
import { changeOf, outcomesOf, QUANTITIES, quantityOn, type Quantity } from './quantities.ts';

export interface PlainOptions extends Scaler {
  learn: Quantity;
  loss: LossName;
  huberDelta: number;
}

const horizonState = z.object({
  quantity: z.enum(QUANTITIES),
  scaling: scalingSchema,
  start: reals,
  spread: unconditionalSchema,
  /** For direction: the centre, in deviations, that a normal score of 1 stands for. */
  perScore: real,
});
type HorizonState = z.output<typeof horizonState>;

/** What turns one horizon's outputs into predictions of the quantity. */
type Decoding = Pick<HorizonState, 'quantity' | 'scaling' | 'start'>;

const scoreOf = (probability: number): number =>
  normalQuantile(Math.max(1e-6, Math.min(probability, 1 - 1e-6)));

const UNSCALED: Scaling = { curve: 'none', centre: 0, spread: 1, middle: 0, reach: 1 };

/** A prediction is clipped at this many spreads, since the inverse of a log or power scaler grows without bound. */
const FURTHEST_CURVED = 5;

/** Each predicted change, sorted, at the cutoffs from `firstCutoff` on. For direction, the probability of a rise. */
function pointPredictions(
  { series, scale }: Rows,
  firstCutoff: number,
  outputs: Float32Array,
  all: Decoding[],
  index: number,
): Float64Array[] {
  const { quantity, scaling, start } = all[index];
  const width = start.length;
  const furthest = scaling.curve === 'none' ? Infinity : FURTHEST_CURVED;
  const columns = start.map(() => new Float64Array(outputs.length / all.length / width));
  const row = new Float64Array(width);
  for (let i = 0; i < columns[0].length; i++) {
    for (let k = 0; k < width; k++) {
      const output = start[k] + outputs[(i * all.length + index) * width + k];
      const prediction = unscaled(Math.max(-furthest, Math.min(output, furthest)), scaling);
      row[k] =
        quantity === 'direction'
          ? sigmoid(output)
          : changeOf(quantity, prediction, series.values[firstCutoff + i], scale);
    }
    row.sort().forEach((change, k) => (columns[k][i] = change));
  }
  return columns;
}

function distributionOf(
  predicted: Float64Array[],
  deviations: Float64Array,
  { quantity, spread, perScore }: HorizonState,
): Distribution {
  const variance = deviations.map((deviation) => deviation ** 2 * spread.variance);
  if (predicted.length > 1) return { mean: predicted[MEDIAN], variance, quantiles: predicted };
  const pUp = quantity === 'direction' ? predicted[0] : undefined;
  const centres =
    pUp?.map((probability, i) => deviations[i] * perScore * scoreOf(probability)) ?? predicted[0];
  const quantiles = spread.quantiles.map((bound) =>
    centres.map((centre, i) => centre + bound * deviations[i]),
  );
  return { mean: centres, variance, quantiles, pUp };
}

/** Learns a scaled quantity at every horizon, and uses the outputs without shrinkage. */
export function plainHead({
  learn,
  loss: lossName,
  huberDelta,
  ...scaler
}: PlainOptions): Head<HorizonState[]> {
  const loss = trainingLosses[lossName](huberDelta);
  const width = lossName === 'pinball' ? PROBABILITIES.length : 1;
  return {
    width,
    isState: (state) => horizonState.safeParse(state).data?.start.length === width,
    fitted: (horizons) => horizons,

    objective(rows, horizons, { heldOutFrom }) {
      const { series, scale } = rows;
      const quantity = quantityOn(scale, learn);
      const known = horizons.map((horizon) => {
        const raw = outcomesOf(quantity, series.values, horizon);
        // Outcomes that never vary leave nothing to learn.
        const scaling = quantity === 'direction' ? UNSCALED : scalingOf(raw, scaler);
        const outcomes = scaling ? scaled(raw, scaling) : new Float64Array(raw.length);
        return {
          quantity,
          scaling: scaling ?? { ...UNSCALED, centre: raw[0], spread: 0 },
          start: loss.start(outcomes),
          outcomes,
        };
      });
      const lossUpTo = (row: number): BatchLoss =>
        summed(
          known.map(({ outcomes, start }, i) =>
            horizonLoss(loss, beforeHeldOut(outcomes, horizons[i], row), start, i, horizons),
          ),
        );
      return {
        fitting: lossUpTo(heldOutFrom),
        heldOut: lossUpTo(Infinity),
        stopsEarly: known[0].outcomes.length > heldOutFrom,
        // A point prediction gets its range from its errors on the held-out rows.
        stateFrom(outputs, [first]) {
          const variance = varianceOf(series, scale);
          return known.map(({ scaling, start }, index) => {
            const scaledOutcomes = scaledOutcomesOf(rows, horizons[index]);
            const baseline = unconditionalOf(scaledOutcomes);
            const [predicted] = pointPredictions(rows, first, outputs, known, index);
            const deviations = deviationsOf(variance, horizons[index], first);
            // The more the probabilities vary, the less of the variance is left about its centre.
            const scores = quantity === 'direction' ? predicted.map(scoreOf) : undefined;
            const perScore = scores ? Math.sqrt(baseline.variance / (1 + meanSquare(scores))) : 0;
            const centres =
              scores?.map((z) => perScore * z) ?? predicted.map((change, i) => change / deviations[i]);
            const changes = scaledOutcomes.changes
              .subarray(first)
              .map((change, i) => change + scaledOutcomes.trend / deviations[i] - centres[i]);
            const { quantiles } = unconditionalOf({ ...scaledOutcomes, changes });
            return { quantity, scaling, start, spread: { ...baseline, quantiles }, perScore };
          });
        },
      };
    },

    distributions(rows, { horizons, firstCutoff }, outputs, all) {
      const variance = varianceOf(rows.series, rows.scale);
      return all.map((fitted, index) =>
        distributionOf(
          pointPredictions(rows, firstCutoff, outputs, all, index),
          deviationsOf(variance, horizons[index], firstCutoff),
          fitted,
        ),
      );
    },

    readout(all) {
      if (all.some(({ scaling }) => scaling.curve !== 'none'))
        return { inexpressible: `scaler=${scaler.scaler}` };
      const [{ quantity, start }] = all;
      const subject = quantity === 'direction' ? 'The chance of a rise' : `The ${quantity.replace('-', ' ')}`;
      return {
        names: start.length > 1 ? PROBABILITIES.map((level) => `${100 * level}%`) : [quantity],
        meaning:
          `${subject}${start.length > 1 ? ' at each quantile, before sorting and calibration' : ''}. ` +
          `Average the members' ${quantity === 'direction' ? 'chances' : 'changes'}.`,
        sigmoid: quantity === 'direction',
        formulas: all.map(({ scaling, start }) =>
          start.map((offset, index) => ({
            constant: unscaled(offset, scaling),
            outputs: [{ index, weight: scaling.spread / scaling.reach }],
          })),
        ),
      };
    },
  };
}
