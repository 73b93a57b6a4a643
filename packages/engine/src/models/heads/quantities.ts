import { changeBetween, type Scale } from '../../series/scale.ts';

export const QUANTITIES = ['log-return', 'return', 'difference', 'direction', 'level'] as const;
export type Quantity = (typeof QUANTITIES)[number];

/** A series that can reach zero has no returns, so differences stand in. */
export const quantityOn = (scale: Scale, asked: Quantity): Quantity =>
  scale === 'difference' && asked.endsWith('return') ? 'difference' : asked;

/** The quantity over the `horizon` rows after each cutoff. */
export function outcomesOf(quantity: Quantity, values: Float64Array, horizon: number): Float64Array {
  const of: (from: number, to: number) => number = {
    'log-return': (from: number, to: number) => Math.log(to / from),
    return: (from: number, to: number) => to / from - 1,
    difference: (from: number, to: number) => to - from,
    direction: (from: number, to: number) => Number(to > from),
    level: (_: number, to: number) => to,
  }[quantity];
  return values.subarray(horizon).map((to, row) => of(values[row], to));
}

/** A guess at the level can lie at or below zero, where there is no log return. */
const LARGEST_LOG_RETURN = 10;

/** The change on `scale` that a guess at the quantity stands for, from the value at the cutoff. */
export function changeOf(quantity: Quantity, guess: number, from: number, scale: Scale): number {
  const to = quantity === 'level' ? guess : from + guess * (quantity === 'return' ? from : 1);
  const change = quantity === 'log-return' ? guess : changeBetween(from, to, scale);
  return scale === 'log' ? Math.max(-LARGEST_LOG_RETURN, Math.min(change, LARGEST_LOG_RETURN)) : change;
}
