import * as z from 'zod';
import { isCount } from '../numeric/options/values.ts';
import { addMonths, DAY } from './dates.ts';
import type { Spacing } from './spacing.ts';

/** A length of time: so many days, weeks, months or years. */
export type Span = `${number}${'d' | 'w' | 'm' | 'y'}`;

export const isSpan = (value: unknown): boolean =>
  typeof value === 'string' && /^[1-9]\d{0,3}[dwmy]$/.test(value);

export const spanOrRows = z.custom<Span | number>(
  (value) => isSpan(value) || isCount(value),
  'a span such as 1d, 1w, 1m or 1y, or a number of rows',
);

function split(span: Span): [count: number, unit: 'd' | 'w' | 'm' | 'y'] {
  return [parseInt(span), span.slice(-1) as 'd' | 'w' | 'm' | 'y'];
}

/** The rows that a span holds, not rounded. Where rows come daily or faster, a day is a day with rows. */
export function rowsIn(span: Span, { unit, step, weekdays, rowsPerWeek, rowsPerYear }: Spacing): number {
  const [count, spanUnit] = split(span);
  const daysPerWeek = unit === 'millisecond' || (unit === 'day' && step === 1) ? weekdays.length : 7;
  return (
    count * { d: rowsPerWeek / daysPerWeek, w: rowsPerWeek, m: rowsPerYear / 12, y: rowsPerYear }[spanUnit]
  );
}

/** Moves on by the calendar, `repeats` times the span. */
export function addSpan(time: number, span: Span, repeats = 1): number {
  const [count, unit] = split(span);
  if (unit === 'd' || unit === 'w') return time + repeats * count * (unit === 'w' ? 7 : 1) * DAY;
  return addMonths(time, repeats * count * (unit === 'y' ? 12 : 1));
}
