import { tooLarge } from '../../../numeric/error.ts';
import type { Loss } from '../../../numeric/estimation/loss.ts';
import { expandWeights } from '../../../numeric/estimation/regression.ts';
import { native } from '../../../numeric/addon.ts';
import { AR, expandTerms, MA, type Sign } from '../polynomials.ts';
import { kernelOrders, lostRows, nameOf, termCount, type Orders } from './orders.ts';
import type { Sample } from './sample.ts';

const [CONDITIONAL, CHANDRASEKHAR, KALMAN] = [0, 1, 2];

/** The most multiplications in one pass of the Kalman filter. */
const MOST_WORK = 2e8;

/** A row's work grows with the gaps if they are filled, and else with the square of the state. */
function worthFilling({ filled, values }: Sample, orders: Orders): Sample['filled'] {
  const { p, q, P, Q, period } = orders;
  const state = Math.max(p + P * period, q + Q * period + 1) + lostRows(orders);
  if (filled && filled.count <= 2 * state) return filled;
  if (state ** 2 * values.length <= MOST_WORK) return undefined;
  throw tooLarge(
    `${nameOf(orders)} would take too long on so many rows with so many gaps. Fill them, or give fewer rows or a shorter period.`,
  );
}

/**
 * The profile likelihood, with the innovation variance concentrated out. Factors whose sign is in `bounded` are
 * reparameterised to keep their roots outside the unit circle; for the others, the coordinates are the terms.
 */
export function arimaLoss(
  sample: Sample,
  orders: Orders,
  kind: 'conditional' | 'exact',
  bounded: Sign[],
): Loss {
  const { regression, rows, floor } = sample;
  const width = regression.weights.length;
  const filled = kind === 'exact' ? worthFilling(sample, orders) : undefined;
  const method = kind === 'conditional' ? CONDITIONAL : filled ? CHANDRASEKHAR : KALMAN;
  const values = method === KALMAN ? sample.values : (filled ?? sample).changes;
  const first = method === KALMAN ? 0 : lostRows(orders);
  const regressors = sample.regressors.subarray(first * width, (first + values.length) * width);
  const shape = kernelOrders(orders);
  const counts = [orders.p, orders.q, orders.P, orders.Q];
  const [boundsAr, boundsMa] = [bounded.includes(AR), bounded.includes(MA)];
  return {
    parameterCount: termCount(orders) + width,
    expand(point, batch, at) {
      let from = 0;
      for (let factor = 0; factor < 4; from += counts[factor++]) {
        const isAr = factor % 2 === 0;
        if (isAr ? boundsAr : boundsMa)
          expandTerms(point, from, counts[factor], isAr ? AR : MA, batch, at + from);
        else for (let i = from; i < from + counts[factor]; i++) batch[at + i] = point[i];
      }
      expandWeights(regression, point, batch, at + from);
    },
    sum: (batch, sums) =>
      native((addon) => addon.arimaSums(method, shape, values, regressors, batch, sums, filled?.gaps)),
    valueOf: (meanSquare, meanLog) =>
      (rows / 2) * (Math.log(2 * Math.PI * (meanSquare + floor)) + 1 + meanLog),
  };
}
