import { isDeepStrictEqual } from 'node:util';
import { clampToUnit } from '../../numeric/search/search.ts';
import { RANGE } from './settings.ts';

/** The values of one thing that is varied, laid along a coordinate from 0 to 1. */
export interface Axis {
  /** How many there are. */
  size: number;
  /** All of a list, or the ends of a range. */
  samples: unknown[];
  valueAt(place: number): unknown;
  /** The nearest place; the middle for a value that has none. */
  placeOf(value: unknown): number;
}

export const choiceAxis = (choices: unknown[]): Axis => ({
  size: choices.length,
  samples: choices,
  valueAt: (place) => choices[Math.min(Math.floor(place * choices.length), choices.length - 1)],
  placeOf(value) {
    const index = choices.findIndex((choice) => isDeepStrictEqual(choice, value));
    return index < 0 ? 0.5 : (index + 0.5) / choices.length;
  },
});

/** From this ratio between its ends, a range is searched in logs. */
const WIDE = 4;

/** Its numbers are whole if the option takes no others, or if its ends are written so and are not neighbours. */
export function rangeAxis(range: string, takesFractions: boolean): Axis {
  const texts = (RANGE.exec(range) as string[]).slice(1);
  const [low, high] = texts.map(Number).sort((a, b) => a - b);
  const whole = !takesFractions || (texts.every((text) => /^-?\d+$/.test(text)) && high - low > 1);
  const [bend, unbend] = low > 0 && high >= WIDE * low ? [Math.log, Math.exp] : [Number, Number];
  // Each whole number gets the interval that rounds to it.
  const [first, last] = whole ? [bend(low - 0.5), bend(high + 0.5)] : [bend(low), bend(high)];
  // Three digits of the range's width, so that a config reads well.
  const digits = 3 + Math.max(Math.floor(Math.log10(Math.max(high, -low) / (high - low))), 0);
  return {
    size: whole || low === high ? high - low + 1 : Infinity,
    samples: [low, high],
    valueAt(place) {
      const value = unbend(first + place * (last - first));
      return (
        Math.min(
          Math.max(whole ? Math.round(value) : Number(value.toPrecision(Math.min(digits || 3, 15))), low),
          high,
        ) + 0
      );
    },
    placeOf: (value) =>
      typeof value === 'number' && low < high
        ? clampToUnit((bend(Math.max(value, low)) - first) / (last - first))
        : 0.5,
  };
}
