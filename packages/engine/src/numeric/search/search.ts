import type { Random } from '../random.ts';

/** A place in the unit cube, with a coordinate for each thing that is varied. */
export type Point = number[];

/** Points to try side by side. `effort` is the share of the full test that they get, by default all of it. */
export interface Batch {
  points: Point[];
  effort?: number;
}

/** Yields batches, and is sent each one's losses. One that could not be tried has the loss Infinity. */
export type Batches<End = void> = Generator<Batch, End, number[]>;

export interface SearchSpace {
  start: Point;
  /** How many values each coordinate stands for; Infinity for a range of real numbers. */
  sizes: number[];
  /** The most points that will be tried; Infinity if time is the limit. */
  trials: number;
}

/** A way to minimise. It may go on for ever, since the caller stops at its budget. */
export type Search = (space: SearchSpace, random: Random) => Batches;

export const anywhere = (start: Point, random: Random): Point => start.map(() => random.uniform());

export const inCube = (value: number): number => Math.min(Math.max(value, 0), 1);

export const anyOf = (count: number, random: Random): number => Math.floor(random.uniform() * count);

/** The places of the losses, from the lowest. */
export const lowestFirst = (losses: number[]): number[] =>
  [...losses.keys()].sort((a, b) => (losses[a] === losses[b] ? a - b : losses[a] - losses[b]));

/** The start and random points: few enough that the budget lasts for several generations. */
export function population({ start, trials }: SearchSpace, random: Random): Point[] {
  const size = Math.min(Math.max(Math.round(Math.sqrt(trials)), 4), 12);
  return [start, ...Array.from({ length: size - 1 }, () => anywhere(start, random))];
}
