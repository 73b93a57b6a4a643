import * as z from 'zod';
import { badInput, tooLarge } from '../../numeric/error.ts';
import { limits } from '../../numeric/limits.ts';
import { assertNoConflict, parseOptions } from '../../numeric/options/parse.ts';
import { normalQuantile } from '../../numeric/statistics/distributions.ts';
import { finite } from '../../numeric/statistics/finite.ts';
import { probabilitiesOf, VERDICT_LEVELS } from '../../numeric/statistics/interval-levels.ts';
import { magnitude } from '../../numeric/statistics/varies.ts';
import { assertRows } from '../diagnostics/sample.ts';

// What the fitting functions of the SDK take and give.

/** Unlike the values of a statistical test, these may have gaps: NaN, null or undefined. */
export type Values = ArrayLike<number | null | undefined>;

/** Each has a value for every step ahead. */
export interface ForecastPath {
  mean: Float64Array;
  standardError: Float64Array;
  /** The bounds of the intervals, such as `lo80` and `hi95`. */
  [bound: `${'lo' | 'hi'}${number}`]: Float64Array;
}

/** Squares of larger values overflow. */
const LARGEST = 1e100;

export const period = z.int().min(1).max(limits.period);

/** A copy, so that a later change to the caller's array changes no fit. */
export function valuesOf(given: Values, what: string, gaps: 'allowed' | 'refused'): Float64Array {
  if (!Array.isArray(given) && !ArrayBuffer.isView(given))
    throw badInput(`${what} must be a Float64Array or an array of numbers.`);
  const { length } = given as Values;
  if (length > limits.rows) throw tooLarge(`${what} has ${length} rows, and the limit is ${limits.rows}.`);
  const values = new Float64Array(length);
  for (let row = 0; row < length; row++) {
    const value = (given as ArrayLike<unknown>)[row] ?? NaN;
    if (gaps === 'refused' && Number.isNaN(value))
      throw badInput(`${what}[${row}] is missing, and it can have no gaps.`);
    if (typeof value !== 'number' || Math.abs(value) > LARGEST) {
      const found = typeof value === 'number' ? value : `a ${typeof value}`;
      throw badInput(`${what}[${row}] must be a number within ±${LARGEST}, but got ${found}.`);
    }
    values[row] = value;
  }
  const size = magnitude(values);
  if (size > 0 && size < 1 / LARGEST)
    throw badInput(`${what} are all below ${1 / LARGEST}. Give them in larger units.`);
  return values;
}

/** For ARIMA and ETS: `all` the checked values, and the `values` from the `first` that is present. */
export function seriesToFit(
  given: Values,
  model: string,
  settings: { period: number },
  isSeasonal = false,
): { all: Float64Array; first: number; values: Float64Array } {
  if (isSeasonal && settings.period === 1)
    assertNoConflict(['period', 'above 1 for a seasonal model'], settings);
  const all = valuesOf(given, 'values', 'allowed');
  assertRows(finite(all).length, model, 3);
  const first = all.findIndex((value) => !Number.isNaN(value));
  return { all, first, values: all.subarray(first) };
}

const stepsSchema = z.object({ horizon: z.int().min(1).max(limits.steps) });
export const stepsOf = (horizon: number): number => parseOptions(stepsSchema, { horizon }).horizon;

export function normalPath(mean: Float64Array, variance: Float64Array): ForecastPath {
  const standardError = variance.map(Math.sqrt);
  const path: ForecastPath = { mean, standardError };
  for (const level of VERDICT_LEVELS) {
    [path[`lo${level}`], , path[`hi${level}`]] = probabilitiesOf([level])
      .map(normalQuantile)
      .map((score) => mean.map((centre, i) => centre + score * standardError[i]));
  }
  return path;
}

const isRecord = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

export const regressors = z
  .custom<Record<string, Values>>(isRecord, 'an object of named columns')
  .default({});

export interface Regressor {
  name: string;
  values: Float64Array;
}

export const regressorColumns = (named: Regressor[]): Float64Array[] => named.map(({ values }) => values);

/** The named columns, each with a value for every row. */
export function regressorsOf(
  given: Record<string, Values>,
  rows: number,
  wanted = Object.keys(given).map((name) => ({ name })),
): Regressor[] {
  if (wanted.length > limits.regressors)
    throw tooLarge(`There are ${wanted.length} regressors, and the limit is ${limits.regressors}.`);
  return wanted.map(({ name }) => {
    const values = Object.hasOwn(given, name)
      ? valuesOf(given[name], `regressors.${name}`, 'refused')
      : undefined;
    if (values?.length === rows) return { name, values };
    throw badInput(`regressors.${name} must have ${rows} values, but has ${values?.length ?? 'none'}.`);
  });
}
