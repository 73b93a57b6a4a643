import { coefficientsAt, type Coefficient } from '../../estimation/coefficients.ts';
import { criteriaOf, type Criteria } from '../../estimation/criteria.ts';
import { Probe, setAt } from '../../estimation/loss.ts';
import { lowestOf, minimise, type Minimum } from '../../estimation/minimise.ts';
import { AR, coordinatesOf, MA, rootsBeyond } from '../polynomials.ts';
import { arimaLoss } from './likelihood.ts';
import { constantName, factorsOf, termCount, termNames, type Orders } from './orders.ts';
import type { Sample } from './sample.ts';

/** A model at its best parameters. */
export interface Estimate extends Criteria {
  orders: Orders;
  /** The terms, then the weights of the constant and the regressors. */
  set: Float64Array;
  /** The coordinates, which end with those of the weights. */
  point: Float64Array;
}

const sizeOf = (sample: Sample, orders: Orders): number =>
  termCount(orders) + sample.regression.weights.length;

function estimateAt(sample: Sample, orders: Orders, set: Float64Array, { point, value }: Minimum): Estimate {
  return { orders, set, point, ...criteriaOf(-value, set.length + 1, sample.rows) };
}

/** By conditional least squares. */
export function roughEstimate(sample: Sample, orders: Orders): Estimate {
  const loss = arimaLoss(sample, orders, 'conditional', []);
  const minimum = minimise(loss, new Float64Array(loss.setSize));
  return estimateAt(sample, orders, setAt(loss, minimum.point), minimum);
}

export const isStationary = ({ orders, set }: Estimate): boolean =>
  factorsOf(orders, set).every(({ terms, sign }) => sign === MA || rootsBeyond(terms, sign, 1));

export function startFrom({ orders, set, point }: Estimate): Float64Array {
  const start = point.slice();
  start.set(factorsOf(orders, set).flatMap(({ terms, sign }) => coordinatesOf(terms, sign)));
  return start;
}

/** By exact likelihood, from the best of the starts. */
export function exactEstimate(sample: Sample, orders: Orders, starts: Float64Array[]): Estimate {
  const loss = arimaLoss(sample, orders, 'exact', [AR, MA]);
  const minimum = lowestOf(starts.map((start) => minimise(loss, start)));
  return estimateAt(sample, orders, setAt(loss, minimum.point), minimum);
}

/** With no terms to speak of, and the weights of least squares. */
export function plainEstimate(sample: Sample, orders: Orders): Estimate {
  const loss = arimaLoss(sample, orders, 'exact', [AR, MA]);
  const point = new Float64Array(loss.setSize);
  return estimateAt(sample, orders, setAt(loss, point), { point, value: new Probe(loss, 0).value(point) });
}

/** The likelihood of a mixed model has a peak for each way in which an ar root can nearly cancel an ma one. */
export function thoroughEstimate(sample: Sample, orders: Orders): Estimate {
  const { p, q } = orders;
  const zeros = new Float64Array(sizeOf(sample, orders));
  const cancelling = (factor: number[]): Float64Array => {
    const start = zeros.slice();
    start.set(coordinatesOf(factor, AR));
    start.set(
      coordinatesOf(
        factor.map((term) => -term),
        MA,
      ),
      p,
    );
    return start;
  };
  const cycles = [1, 2, 3, 4, 5].map((sixths) => [1.8 * Math.cos((sixths * Math.PI) / 6), -0.81]);
  const factors = [[0.9], [-0.9], ...cycles].filter(({ length }) => length <= Math.min(p, q));
  return exactEstimate(sample, orders, [
    startFrom(roughEstimate(sample, orders)),
    zeros,
    ...factors.map(cancelling),
  ]);
}

/** The innovations' variance, corrected for the parameters, and the coefficients with their standard errors. */
export function detailsOf(
  sample: Sample,
  { orders, set, point }: Estimate,
  regressors: string[],
): { variance: number; coefficients: Coefficient[] } {
  // In its own terms, an ma factor has a curvature even at a unit root.
  const loss = arimaLoss(sample, orders, 'exact', [AR]);
  const own = point.slice();
  own.set(
    factorsOf(orders, set).flatMap(({ terms, sign }) =>
      sign === AR ? coordinatesOf(terms, AR) : Array.from(terms),
    ),
  );
  const probe = new Probe(loss, 0);
  probe.value(own);
  const names = [...termNames(orders), ...(orders.constant ? [constantName(orders)] : []), ...regressors];
  return {
    variance: sample.isExplained ? 0 : (probe.sums[0] * sample.rows) / (sample.rows - set.length),
    coefficients: coefficientsAt(loss, own, names),
  };
}
