import type { Random } from '../random.ts';

/** A point in the unit cube, with a coordinate for each tuned parameter. */
export type Point = number[];

/** Points to evaluate in parallel. `effort` is the fidelity: the share of a full evaluation, by default 1. */
export interface Batch {
  points: Point[];
  effort?: number;
}

/** Yields batches, and is sent each one's losses. A trial that failed has the loss Infinity. */
export type Batches<End = void> = Generator<Batch, End, number[]>;

export interface SearchSpace {
  start: Point;
  /** How many values each coordinate stands for; Infinity for a range of real numbers. */
  sizes: number[];
  /** The most points that will be tried; Infinity if time is the limit. */
  trials: number;
}

/** A minimiser. It need not end, since the caller stops at its budget. */
export type Search = (space: SearchSpace, random: Random) => Batches;

export const randomPoint = (start: Point, random: Random): Point => start.map(() => random.uniform());

export const clampToUnit = (value: number): number => Math.min(Math.max(value, 0), 1);

export const randomIndex = (count: number, random: Random): number => Math.floor(random.uniform() * count);

/** The indices that sort the losses in ascending order. */
export const argsort = (losses: number[]): number[] =>
  [...losses.keys()].sort((a, b) => (losses[a] === losses[b] ? a - b : losses[a] - losses[b]));

/** The start and random points: few enough that the budget lasts for several generations. */
export function population({ start, trials }: SearchSpace, random: Random): Point[] {
  const size = Math.min(Math.max(Math.round(Math.sqrt(trials)), 4), 12);
  return [start, ...Array.from({ length: size - 1 }, () => randomPoint(start, random))];
}
