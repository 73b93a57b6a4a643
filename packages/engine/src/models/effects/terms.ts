import * as z from 'zod';
import { columnsNamed, type Table } from '../../features/core/table.ts';
import { names, real } from '../../numeric/schemas.ts';

/** Of a standardised column x. `product` multiplies it with a second column. */
const SHAPES = ['linear', 'absolute', 'above', 'below', 'step', 'product'] as const;

/** A function of the table that may predict the outcome. `at` is a linear term's lag in rows, or the knot of a hinge or a step. */
export const termSchema = z.object({ shape: z.enum(SHAPES), columns: names.min(1).max(2), at: real });
export type Term = z.output<typeof termSchema>;

const STEPS = [-1, -0.5, 0, 0.5, 1];
/** The columns that are tried in other shapes than a line, and in pairs. A wider table has had no selection. */
const MOST_SHAPED = 64;
const MOST_PAIRED = 24;

const termOf = (shape: Term['shape'], at: number, ...columns: string[]): Term => ({ shape, columns, at });

export const linearTerms = (columns: string[], lags = 1): Term[] =>
  columns.flatMap((column) => Array.from({ length: lags }, (_, lag) => termOf('linear', lag, column)));

export const absoluteTerms = (columns: string[]): Term[] =>
  columns.slice(0, MOST_SHAPED).map((column) => termOf('absolute', 0, column));

/** One-sided and pairwise effects. */
export const curvedTerms = (columns: string[]): Term[] => [
  ...columns
    .slice(0, MOST_SHAPED)
    .flatMap((column) => [
      termOf('above', 0, column),
      termOf('below', 0, column),
      ...STEPS.map((knot) => termOf('step', knot, column)),
    ]),
  ...columns
    .slice(0, MOST_PAIRED)
    .flatMap((column, i) => columns.slice(0, i).map((other) => termOf('product', 0, other, column))),
];

function shaped(x: Float64Array, other: Float64Array, shape: Term['shape'], at: number): Float64Array {
  const values = new Float64Array(x.length);
  const { length } = x;
  if (shape === 'absolute') for (let i = 0; i < length; i++) values[i] = Math.abs(x[i]);
  else if (shape === 'step') for (let i = 0; i < length; i++) values[i] = Number(x[i] > at);
  else if (shape === 'product') for (let i = 0; i < length; i++) values[i] = x[i] * other[i];
  else
    for (let i = 0, sign = shape === 'above' ? 1 : -1; i < length; i++)
      values[i] = (Math.abs(x[i] - at) + sign * (x[i] - at)) / 2;
  return values;
}

/** Each term's values at the rows [start, end). */
export function termColumns(terms: Term[], table: Table, start: number, end: number): Float64Array[] {
  const byName = new Map(
    columnsNamed(table, [...new Set(terms.flatMap(({ columns }) => columns))]).map(({ name, values }) => [
      name,
      values,
    ]),
  );
  return terms.map(({ shape, columns, at }) => {
    const [x, other = x] = columns.map((name) => byName.get(name) as Float64Array);
    if (shape !== 'linear') return shaped(x.subarray(start, end), other.subarray(start, end), shape, at);
    if (start >= at) return x.subarray(start - at, end - at);
    const padded = new Float64Array(end - start);
    if (end > at) padded.set(x.subarray(0, end - at), at - start);
    return padded;
  });
}

export function termInWords({ shape, columns, at }: Term): string {
  const [name] = columns;
  if (shape === 'linear') return at === 0 ? name : `${name} at lag ${at}`;
  if (shape === 'product') return columns.join(' × ');
  if (shape === 'absolute') return `the size of ${name}`;
  return shape === 'step'
    ? `a threshold in ${name}`
    : `${shape === 'above' ? 'high' : 'low'} values of ${name}`;
}
