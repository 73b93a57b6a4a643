import { coefficientsAt, type Coefficient } from '../../../numeric/estimation/coefficients.ts';
import { criteriaOf, type Criteria } from '../../../numeric/estimation/criteria.ts';
import { evaluate, parametersAt, type Loss } from '../../../numeric/estimation/loss.ts';
import { lowestOf, minimise, type Minimum } from '../../../numeric/estimation/minimise.ts';
import type { Regressor } from '../given.ts';
import { AR, unconstrained, MA, rootsBeyond } from '../polynomials.ts';
import { arimaLoss } from './likelihood.ts';
import { constantName, factorsOf, termCount, termNames, type Orders } from './orders.ts';
import type { Sample } from './sample.ts';

/** A model with its estimated parameters. */
export interface Estimate extends Criteria {
  orders: Orders;
  /** The ARMA terms, then the weights of the constant and the regressors. */
  parameters: Float64Array;
  /** The optimiser's coordinates, in the same order. */
  point: Float64Array;
}

function estimateAt(sample: Sample, orders: Orders, loss: Loss, { point, value }: Minimum): Estimate {
  return {
    orders,
    parameters: parametersAt(loss, point),
    point,
    ...criteriaOf(-value, loss.parameterCount + 1, sample.rows),
  };
}

/** By the conditional sum of squares (CSS). */
export function cssEstimate(sample: Sample, orders: Orders): Estimate {
  const loss = arimaLoss(sample, orders, 'conditional', []);
  return estimateAt(sample, orders, loss, minimise(loss, new Float64Array(loss.parameterCount)));
}

export const isStationary = ({ orders, parameters }: Estimate): boolean =>
  factorsOf(orders, parameters).every(({ terms, sign }) => sign === MA || rootsBeyond(terms, sign, 1));

export function startFrom({ orders, parameters, point }: Estimate): Float64Array {
  const start = point.slice();
  start.set(factorsOf(orders, parameters).flatMap(({ terms, sign }) => unconstrained(terms, sign)));
  return start;
}

/** By exact likelihood, from the best of the starts. */
export function exactEstimate(sample: Sample, orders: Orders, starts: Float64Array[]): Estimate {
  const loss = arimaLoss(sample, orders, 'exact', [AR, MA]);
  const minima = starts.map((start) => minimise(loss, start));
  return estimateAt(sample, orders, loss, lowestOf(minima));
}

/** With the ARMA terms at 0 and the ordinary least-squares weights. */
export function olsEstimate(sample: Sample, orders: Orders): Estimate {
  const loss = arimaLoss(sample, orders, 'exact', [AR, MA]);
  const point = new Float64Array(loss.parameterCount);
  return estimateAt(sample, orders, loss, { point, value: evaluate(loss, point).value });
}

/** The coordinate of a partial autocorrelation of 0.99. */
const NEAR_BOUNDARY = Math.asin(0.99);
/** On more rows than this, a cycle on the unit circle is found without a start of its own. */
const FEW_ROWS = 500;
/** A model with more terms has too many local maxima to try. */
const MOST_EXPLORED = 16;

/** The AR terms of a pair of complex roots. `angle` is in units of π. */
const cycle = (angle: number, damping: number): number[] => [
  2 * damping * Math.cos(Math.PI * angle),
  -(damping ** 2),
];

/**
 * The likelihood can have a local maximum wherever an AR root nearly cancels an MA root, or an MA root lies on the
 * unit circle. Each case gets a starting point.
 */
export function multiStartEstimate(sample: Sample, orders: Orders): Estimate {
  const { p, q, Q } = orders;
  const startAt = (ar: number[], ma: number[]): Float64Array => {
    const start = new Float64Array(termCount(orders) + sample.regression.weights.length);
    start.set(ar.length <= p ? unconstrained(ar, AR) : []);
    const negated = ma.map((term) => -term);
    start.set(unconstrained(negated, MA), p);
    return start;
  };
  const angles = [1, 2, 3, 4, 5].map((sixths) => sixths / 6);
  const cancelling = [[], [0.9], [-0.9], ...angles.map((angle) => cycle(angle, 0.9))]
    .filter(({ length }) => length <= Math.min(p, q))
    .map((factor) => startAt(factor, factor));
  const nearUnitRoot = (q >= 2 && sample.rows <= FEW_ROWS ? [1 / 12, ...angles] : []).map((angle) =>
    startAt(cycle(angle, 0.98), cycle(angle, 0.995)),
  );
  const cssStart = startFrom(cssEstimate(sample, orders));
  if (termCount(orders) > MOST_EXPLORED) return exactEstimate(sample, orders, [cssStart, cancelling[0]]);
  const { point } = exactEstimate(sample, orders, [cssStart, ...cancelling, ...nearUnitRoot]);
  const ends = new Set([...(q > 0 ? [p, p + q - 1] : []), ...(Q > 0 ? [termCount(orders) - 1] : [])]);
  const edges = [...ends].map((i) => point.with(i, Math.sin(point[i]) < 0 ? -NEAR_BOUNDARY : NEAR_BOUNDARY));
  return exactEstimate(sample, orders, [point, ...edges]);
}

/** The innovations' variance, corrected for the parameters, and the coefficients with their standard errors. */
export function detailsOf(
  sample: Sample,
  { orders, parameters, point }: Estimate,
  regressors: Regressor[],
): { variance: number; coefficients: Coefficient[] } {
  // MA terms are left untransformed, since the transform's derivative is 0 at a unit root.
  const loss = arimaLoss(sample, orders, 'exact', [AR]);
  const coordinates = point.slice();
  coordinates.set(
    factorsOf(orders, parameters).flatMap(({ terms, sign }) =>
      sign === AR ? unconstrained(terms, AR) : Array.from(terms),
    ),
  );
  const constant = orders.constant ? [constantName(orders)] : [];
  const names = [...termNames(orders), ...constant, ...regressors.map(({ name }) => name)];
  const degrees = sample.rows - parameters.length;
  const variance = sample.isExplained ? 0 : (evaluate(loss, coordinates).sum * sample.rows) / degrees;
  return { variance, coefficients: coefficientsAt(loss, coordinates, names) };
}
