import type { Loss } from '../../estimation/loss.ts';
import { expandWeights } from '../../estimation/regression.ts';
import { native } from '../../kernels/addon.ts';
import { AR, expandTerms, MA, type Sign } from '../polynomials.ts';
import { kernelOrders, lostRows, termCount, type Orders } from './orders.ts';
import type { Sample } from './sample.ts';

const [CONDITIONAL, CHANDRASEKHAR, KALMAN] = [0, 1, 2];

/**
 * With the innovations' variance at its best. The factors whose sign is in `bounded` take free coordinates that keep
 * their roots outside the unit circle; for the others, the coordinates are the terms.
 */
export function arimaLoss(
  sample: Sample,
  orders: Orders,
  kind: 'conditional' | 'exact',
  bounded: Sign[],
): Loss {
  const { regression, rows, floor } = sample;
  const width = regression.weights.length;
  const method = kind === 'conditional' ? CONDITIONAL : sample.hasGaps ? KALMAN : CHANDRASEKHAR;
  const [values, regressors] =
    method === KALMAN
      ? [sample.values, sample.regressors]
      : [sample.changes, sample.regressors.subarray(lostRows(orders) * width)];
  const shape = kernelOrders(orders);
  const counts = [orders.p, orders.q, orders.P, orders.Q];
  const [boundsAr, boundsMa] = [bounded.includes(AR), bounded.includes(MA)];
  return {
    setSize: termCount(orders) + width,
    expand(point, sets, at) {
      let from = 0;
      for (let factor = 0; factor < 4; from += counts[factor++]) {
        const isAr = factor % 2 === 0;
        if (isAr ? boundsAr : boundsMa)
          expandTerms(point, from, counts[factor], isAr ? AR : MA, sets, at + from);
        else for (let i = from; i < from + counts[factor]; i++) sets[at + i] = point[i];
      }
      expandWeights(regression, point, sets, at + from);
    },
    sum(sets, sums) {
      native((addon) => {
        addon.arimaSums(method, shape, values, regressors, sets, sums);
      });
    },
    valueOf: (meanSquare, meanLog) =>
      (rows / 2) * (Math.log(2 * Math.PI * (meanSquare + floor)) + 1 + meanLog),
  };
}
