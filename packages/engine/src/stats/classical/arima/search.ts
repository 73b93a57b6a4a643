import { searchedModel, type Criterion, type SearchedModel } from '../../../numeric/estimation/criteria.ts';
import { rootsBeyond } from '../polynomials.ts';
import {
  exactEstimate,
  isStationary,
  plainEstimate,
  roughEstimate,
  startFrom,
  type Estimate,
} from './estimate.ts';
import { factorsOf, nameOf, termCount, type Differences } from './orders.ts';
import type { Sample } from './sample.ts';

type Term = 'p' | 'q' | 'P' | 'Q';

/** Where the search may go. */
export interface Space extends Differences {
  /** The least and the most of each order. */
  ranges: Record<Term, [number, number]>;
  /** The choices, the first to be tried first. */
  constants: boolean[];
}

const MOST_MODELS = 94;
/** A root nearer to the unit circle than this makes forecasts that hang on the last digit. */
const LEAST_ROOT = 1.01;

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

const isSound = ({ orders, set }: Estimate): boolean =>
  factorsOf(orders, set).every(({ terms, sign, lag }) => rootsBeyond(terms, sign, LEAST_ROOT ** lag));

interface Candidate {
  rough: Estimate;
  exact?: Estimate;
  score: number;
}

/** Hyndman and Khandakar's (2008) stepwise search. With `approximate` it ranks by conditional least squares, then refits the best. */
export function searchOrders(
  sampleWith: (constant: boolean) => Sample,
  { ranges, constants, d, D, period }: Space,
  criterion: Criterion,
  approximate: boolean,
): { estimate: Estimate; trace: SearchedModel[] } {
  const scoreOf = (estimate: Estimate): number => (isSound(estimate) ? estimate[criterion] : Infinity);
  const refined = (rough: Estimate): Estimate | undefined => {
    const sample = sampleWith(rough.orders.constant);
    if (!isStationary(rough) && !sample.hasGaps) return undefined;
    const start = rough.aic < Infinity ? startFrom(rough) : rough.point.map(() => 0);
    return exactEstimate(sample, rough.orders, [start]);
  };
  const tried = new Map<string, Candidate>();
  const attempt = (terms: number[], constant: boolean): Candidate => {
    const [p, q, P, Q] = Object.values(ranges).map(([least, most], i) =>
      Math.max(least, Math.min(terms[i], most)),
    );
    const orders = { p, d, q, P, D, Q, period, constant };
    const name = nameOf(orders);
    let candidate = tried.get(name);
    if (candidate) return candidate;
    const rough = roughEstimate(sampleWith(constant), orders);
    const exact = approximate ? undefined : refined(rough);
    const score = approximate ? scoreOf(rough) : exact ? scoreOf(exact) : Infinity;
    tried.set(name, (candidate = { rough, exact, score }));
    return candidate;
  };

  let constant = constants[0];
  const first = [
    ...STARTS.map((terms) => attempt(terms, constant)),
    ...constants.slice(1).map((other) => attempt([0, 0, 0, 0], other)),
  ];
  let best = first.reduce((better, other) => (other.score < better.score ? other : better), first[1]);
  const improves = (terms: number[], withConstant: boolean): boolean => {
    const other = tried.size < MOST_MODELS ? attempt(terms, withConstant) : best;
    if (!(other.score < best.score)) return false;
    [best, constant] = [other, withConstant];
    return true;
  };
  for (let moved = true; moved;) {
    const { p, q, P, Q } = best.rough.orders;
    const terms = [p, q, P, Q];
    const neighbours = MOVES.map((move) => terms.map((order, i) => order + move[i]));
    moved =
      neighbours.some((neighbour) => improves(neighbour, constant)) ||
      (constants.length > 1 && improves(terms, !constant));
  }

  const trace = [...tried].map(([name, { score }]) => searchedModel(name, score));
  const ranked = [...tried.values()]
    .filter(({ score }) => score < Infinity)
    .sort((a, b) => a.score - b.score);
  for (const candidate of ranked) {
    const estimate = candidate.exact ?? refined(candidate.rough);
    if (estimate && scoreOf(estimate) < Infinity) return { estimate, trace };
  }
  // Too few rows for any score, or no sound model among those allowed.
  const { rough } = first[1];
  const { orders } = rough;
  const sample = sampleWith(orders.constant);
  const estimate =
    termCount(orders) > 0 ? exactEstimate(sample, orders, [startFrom(rough)]) : plainEstimate(sample, orders);
  return { estimate, trace };
}
