import * as z from 'zod';
import { isCount } from '../numeric/options/values.ts';
import { addMonths, DAY, MINUTE } from './dates.ts';
import type { Spacing } from './spacing.ts';

export type SpanUnit = 'min' | 'h' | 'd' | 'w' | 'm' | 'y';
/** A length of time: so many minutes (`min`), hours, days, weeks, months (`m`) or years. */
export type Span = `${number}${SpanUnit}`;

const MILLISECONDS = { min: MINUTE, h: 60 * MINUTE, d: DAY, w: 7 * DAY };

export const isSpan = (value: unknown): boolean =>
  typeof value === 'string' && /^[1-9]\d{0,3}(min|[hdwmy])$/.test(value);

export const spanOrRows = z.custom<Span | number>(
  (value) => isSpan(value) || isCount(value),
  'a span such as 1d, 1w, 1m or 1y, or a number of rows',
);

export function splitSpan(span: Span): [count: number, unit: SpanUnit] {
  return [parseInt(span), span.replace(/^\d+/, '') as SpanUnit];
}

/** Whether it is in minutes or hours. */
export const isClockSpan = (span: Span): boolean => ['min', 'h'].includes(splitSpan(span)[1]);

/**
 * The rows that a span holds, not rounded. Where rows come daily or faster, a day is a day with rows. Likewise
 * an hour of intraday rows is an hour of trading.
 */
export function rowsIn(span: Span, { unit, step, weekdays, rowsPerWeek, rowsPerYear }: Spacing): number {
  const [count, spanUnit] = splitSpan(span);
  const daysPerWeek = unit === 'millisecond' || (unit === 'day' && step === 1) ? weekdays.length : 7;
  const rowsPerDay = rowsPerWeek / daysPerWeek;
  if (spanUnit === 'min' || spanUnit === 'h')
    return (count * MILLISECONDS[spanUnit]) / (unit === 'millisecond' ? step : DAY / rowsPerDay);
  return count * { d: rowsPerDay, w: rowsPerWeek, m: rowsPerYear / 12, y: rowsPerYear }[spanUnit];
}

/** Moves on by the calendar, `repeats` times the span. */
export function addSpan(time: number, span: Span, repeats = 1): number {
  const [count, unit] = splitSpan(span);
  if (unit === 'm' || unit === 'y') return addMonths(time, repeats * count * (unit === 'y' ? 12 : 1));
  return time + repeats * count * MILLISECONDS[unit];
}
