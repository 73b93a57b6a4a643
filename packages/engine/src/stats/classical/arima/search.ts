import { traceEntry, type Criterion, type SearchedModel } from '../../../numeric/estimation/criteria.ts';
import { rootsBeyond, type Factor } from '../polynomials.ts';
import {
  exactEstimate,
  isStationary,
  olsEstimate,
  cssEstimate,
  startFrom,
  type Estimate,
} from './estimate.ts';
import { factorsOf, nameOf, termCount, type Differences } from './orders.ts';
import type { Sample } from './sample.ts';

/** The search space. */
export interface OrderSpace extends Differences {
  /** The least and the most of each order. */
  ranges: Record<'p' | 'q' | 'P' | 'Q', [number, number]>;
  /** The choices, the first to be tried first. */
  constants: boolean[];
}

const MAX_MODELS = 94;
/** A root with a smaller modulus makes the forecasts numerically unstable. */
const MIN_ROOT = 1.01;
/** A model that trails by this much in a criterion has essentially no support (Burnham and Anderson, 2002). */
const DECISIVE_GAP = 10;

const STARTS = [
  [2, 2, 1, 1],
  [0, 0, 0, 0],
  [1, 0, 1, 0],
  [0, 1, 0, 1],
];
const PAIR_MOVES = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
const MOVES = [...PAIR_MOVES.map((move) => [0, 0, ...move]), ...PAIR_MOVES.map((move) => [...move, 0, 0])];

const isAdmissible = ({ terms, sign, lag }: Factor): boolean => rootsBeyond(terms, sign, MIN_ROOT ** lag);

/** An MA polynomial is 1 at B = 0, so a change of sign by `MIN_ROOT` shows a real root on the side of 1 − B. */
const cancelsDifference = ({ terms }: Factor): boolean =>
  Array.from(terms).reduce((sum, term, i) => sum + term * MIN_ROOT ** (i + 1), 1) <= 0;

/**
 * Added to the criterion; Infinity rejects the model. Where KPSS took a difference too many, every good model has an
 * MA root near 1 that cancels it. Rejecting those would leave autoregressions that
 * extrapolate the last few rows, so they need only win decisively.
 */
function rootPenalty({ orders, parameters }: Estimate): number {
  const [ar, ma, ...seasonal] = factorsOf(orders, parameters);
  if (!isAdmissible(ar) || !seasonal.every(isAdmissible)) return Infinity;
  if (isAdmissible(ma)) return 0;
  return orders.d > 0 && cancelsDifference(ma) ? DECISIVE_GAP : Infinity;
}

interface Candidate {
  css: Estimate;
  exact?: Estimate;
  score: number;
}

/** Hyndman and Khandakar's (2008) stepwise search. With `approximate` it ranks by conditional least squares, then refits the best. */
export function searchOrders(
  sampleWith: (constant: boolean) => Sample,
  { ranges, constants, d, D, period }: OrderSpace,
  criterion: Criterion,
  approximate: boolean,
): { estimate: Estimate; trace: SearchedModel[] } {
  const scoreOf = (estimate: Estimate): number => estimate[criterion] + rootPenalty(estimate);
  const refined = (css: Estimate): Estimate | undefined => {
    const sample = sampleWith(css.orders.constant);
    if (!isStationary(css) && !sample.hasGaps) return undefined;
    const start = css.aic < Infinity ? startFrom(css) : css.point.map(() => 0);
    return exactEstimate(sample, css.orders, [start]);
  };
  const tried = new Map<string, Candidate>();
  const evaluate = (terms: number[], constant: boolean): Candidate => {
    const [p, q, P, Q] = Object.values(ranges).map(([least, most], i) =>
      Math.max(least, Math.min(terms[i], most)),
    );
    const orders = { p, d, q, P, D, Q, period, constant };
    const name = nameOf(orders);
    let candidate = tried.get(name);
    if (candidate) return candidate;
    const css = cssEstimate(sampleWith(constant), orders);
    const exact = approximate ? undefined : refined(css);
    const score = approximate ? scoreOf(css) : exact ? scoreOf(exact) : Infinity;
    tried.set(name, (candidate = { css, exact, score }));
    return candidate;
  };

  let constant = constants[0];
  const first = [
    ...STARTS.map((terms) => evaluate(terms, constant)),
    ...constants.slice(1).map((other) => evaluate([0, 0, 0, 0], other)),
  ];
  let best = first.reduce((better, other) => (other.score < better.score ? other : better), first[1]);
  const improves = (terms: number[], withConstant: boolean): boolean => {
    const other = tried.size < MAX_MODELS ? evaluate(terms, withConstant) : best;
    if (!(other.score < best.score)) return false;
    [best, constant] = [other, withConstant];
    return true;
  };
  for (let moved = true; moved;) {
    const { p, q, P, Q } = best.css.orders;
    const terms = [p, q, P, Q];
    const neighbours = MOVES.map((move) => terms.map((order, i) => order + move[i]));
    moved =
      neighbours.some((neighbour) => improves(neighbour, constant)) ||
      (constants.length > 1 && improves(terms, !constant));
  }

  const trace = [...tried].map(([name, { score }]) => traceEntry(name, score));
  const ranked = [...tried.values()]
    .filter(({ score }) => score < Infinity)
    .sort((a, b) => a.score - b.score);
  for (const candidate of ranked) {
    const estimate = candidate.exact ?? refined(candidate.css);
    if (estimate && scoreOf(estimate) < Infinity) return { estimate, trace };
  }
  // Too few rows for any score, or no admissible model in the search space.
  const { css } = first[1];
  const { orders } = css;
  const sample = sampleWith(orders.constant);
  const estimate =
    termCount(orders) > 0 ? exactEstimate(sample, orders, [startFrom(css)]) : olsEstimate(sample, orders);
  return { estimate, trace };
}
