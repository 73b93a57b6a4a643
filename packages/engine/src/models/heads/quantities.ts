import { changeBetween, type Scale } from '../../series/scale.ts';

export const QUANTITIES = ['log-return', 'return', 'difference', 'direction', 'level'] as const;
export type Quantity = (typeof QUANTITIES)[number];

/** A series that is not taken in logs may have no returns, so differences stand in. */
export const quantityOn = (scale: Scale, asked: Quantity): Quantity =>
  scale !== 'log' && asked.endsWith('return') ? 'difference' : asked;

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

/** A predicted level can lie at or below zero, where there is no log return. */
const LARGEST_LOG_RETURN = 10;

/** The change on `scale` that a predicted quantity stands for, from the value at the cutoff. */
export function changeOf(quantity: Quantity, prediction: number, from: number, scale: Scale): number {
  const to = quantity === 'level' ? prediction : from + prediction * (quantity === 'return' ? from : 1);
  const change = quantity === 'log-return' ? prediction : changeBetween(from, to, scale);
  return scale === 'log' ? Math.max(-LARGEST_LOG_RETURN, Math.min(change, LARGEST_LOG_RETURN)) : change;
}
