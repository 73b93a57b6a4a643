import { coefficientsAt, type Coefficient } from '../../../numeric/estimation/coefficients.ts';
import { criteriaOf, type Criteria } from '../../../numeric/estimation/criteria.ts';
import { evaluate, setAt, type Loss } from '../../../numeric/estimation/loss.ts';
import { lowestOf, minimise, type Minimum } from '../../../numeric/estimation/minimise.ts';
import type { Regressor } from '../given.ts';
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

function estimateAt(sample: Sample, orders: Orders, loss: Loss, { point, value }: Minimum): Estimate {
  return { orders, set: setAt(loss, point), point, ...criteriaOf(-value, loss.setSize + 1, sample.rows) };
}

/** By conditional least squares. */
export function roughEstimate(sample: Sample, orders: Orders): Estimate {
  const loss = arimaLoss(sample, orders, 'conditional', []);
  return estimateAt(sample, orders, loss, minimise(loss, new Float64Array(loss.setSize)));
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
  const minima = starts.map((start) => minimise(loss, start));
  return estimateAt(sample, orders, loss, lowestOf(minima));
}

/** With no terms to speak of, and the weights of least squares. */
export function plainEstimate(sample: Sample, orders: Orders): Estimate {
  const loss = arimaLoss(sample, orders, 'exact', [AR, MA]);
  const point = new Float64Array(loss.setSize);
  return estimateAt(sample, orders, loss, { point, value: evaluate(loss, point).value });
}

/** The coordinate of a partial autocorrelation of 0.99. */
const NEAR_EDGE = Math.asin(0.99);
/** On more rows than this, a cycle on the unit circle is found without a start of its own. */
const FEW_ROWS = 500;
/** A model with more terms has too many peaks to try. */
const MOST_EXPLORED = 16;

/** The ar terms of a pair of roots at an angle, in half turns. */
const cycle = (angle: number, damping: number): number[] => [
  2 * damping * Math.cos(Math.PI * angle),
  -(damping ** 2),
];

/**
 * The likelihood can have a peak for each way in which an ar root nearly cancels an ma one, and more where an ma root
 * lies on the unit circle. Each gets a start.
 */
export function thoroughEstimate(sample: Sample, orders: Orders): Estimate {
  const { p, q, Q } = orders;
  const startAt = (ar: number[], ma: number[]): Float64Array => {
    const start = new Float64Array(termCount(orders) + sample.regression.weights.length);
    start.set(ar.length <= p ? coordinatesOf(ar, AR) : []);
    const negated = ma.map((term) => -term);
    start.set(coordinatesOf(negated, MA), p);
    return start;
  };
  const angles = [1, 2, 3, 4, 5].map((sixths) => sixths / 6);
  const cancelling = [[], [0.9], [-0.9], ...angles.map((angle) => cycle(angle, 0.9))]
    .filter(({ length }) => length <= Math.min(p, q))
    .map((factor) => startAt(factor, factor));
  const circling = (q >= 2 && sample.rows <= FEW_ROWS ? [1 / 12, ...angles] : []).map((angle) =>
    startAt(cycle(angle, 0.98), cycle(angle, 0.995)),
  );
  const usual = startFrom(roughEstimate(sample, orders));
  if (termCount(orders) > MOST_EXPLORED) return exactEstimate(sample, orders, [usual, cancelling[0]]);
  const { point } = exactEstimate(sample, orders, [usual, ...cancelling, ...circling]);
  const ends = new Set([...(q > 0 ? [p, p + q - 1] : []), ...(Q > 0 ? [termCount(orders) - 1] : [])]);
  const edges = [...ends].map((i) => point.with(i, Math.sin(point[i]) < 0 ? -NEAR_EDGE : NEAR_EDGE));
  return exactEstimate(sample, orders, [point, ...edges]);
}

/** The innovations' variance, corrected for the parameters, and the coefficients with their standard errors. */
export function detailsOf(
  sample: Sample,
  { orders, set, point }: Estimate,
  regressors: Regressor[],
): { variance: number; coefficients: Coefficient[] } {
  // In its own terms, an ma factor has a curvature even at a unit root.
  const loss = arimaLoss(sample, orders, 'exact', [AR]);
  const own = point.slice();
  own.set(
    factorsOf(orders, set).flatMap(({ terms, sign }) =>
      sign === AR ? coordinatesOf(terms, AR) : Array.from(terms),
    ),
  );
  const constant = orders.constant ? [constantName(orders)] : [];
  const names = [...termNames(orders), ...constant, ...regressors.map(({ name }) => name)];
  return {
    variance: sample.isExplained ? 0 : (evaluate(loss, own).sum * sample.rows) / (sample.rows - set.length),
    coefficients: coefficientsAt(loss, own, names),
  };
}
