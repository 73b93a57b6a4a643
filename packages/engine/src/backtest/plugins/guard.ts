import * as z from 'zod';
import { badOption, messageOf, TapecastError } from '../../numeric/error.ts';
import { isName } from '../../numeric/options/values.ts';
import { finite } from '../../numeric/statistics/finite.ts';

export const PLUGIN_METHOD = {
  formula: "given by the plugin's own code",
  estimation: 'The plugin fits it in each fold, on the training rows alone.',
};

export type Setting = number | string | boolean;

/** Each option takes values of its default's type. One that is in `base` keeps its limits, and gets the new default. */
export function schemaOf(
  name: string,
  defaults: Record<string, Setting> = {},
  base: Record<string, z.ZodType> = {},
): z.ZodObject {
  const types: Partial<Record<string, z.ZodType>> = {
    number: z.number(),
    string: z.string(),
    boolean: z.boolean(),
  };
  const shape = { ...base };
  for (const [key, value] of Object.entries(defaults)) {
    const type = Object.hasOwn(base, key) ? base[key] : types[typeof value];
    if (!type) throw badOption(`The default of ${name}.${key} must be a number, a string or a boolean.`);
    shape[key] = type.prefault(value);
  }
  return z.strictObject(shape);
}

export function assertDefinition(definition: unknown, maker: string, functions: string[]): void {
  const given: Record<string, unknown> = { ...(definition as object) };
  if (
    typeof given.name === 'string' &&
    isName(given.name) &&
    functions.every((key) => typeof given[key] === 'function')
  )
    return;
  throw badOption(
    `${maker} needs a name of letters, digits, - and _, and the function ${functions.join(' and ')}.`,
  );
}

/** An error from a user's code then names the plugin, and fails only the models that use it. */
export const namingErrors =
  <Args extends unknown[], Result>(name: string, work: (...args: Args) => Result) =>
  (...args: Args): Result => {
    try {
      return work(...args);
    } catch (cause) {
      throw cause instanceof TapecastError ? cause : badOption(`${name}: ${messageOf(cause)}`, { cause });
    }
  };

/** A copy of what a user's code returned for a column, with null as missing. */
export function columnFrom(values: unknown, rows: number, what: string): Float64Array {
  const isList = Array.isArray(values) || values instanceof Float64Array || values instanceof Float32Array;
  if (isList && values.length === rows)
    return Float64Array.from(values as ArrayLike<number | null>, (value) => value ?? NaN);
  throw new Error(
    `${what} must be an array of ${rows} numbers, but got ${isList ? values.length : 'something else'}.`,
  );
}

function assertPlain(value: unknown): void {
  if (value instanceof Float32Array || value instanceof Float64Array || value === null) return;
  if (['number', 'string', 'boolean', 'undefined'].includes(typeof value)) return;
  const kind = (Object.getPrototypeOf(value) as object | null)?.constructor.name ?? 'Object';
  if (kind !== 'Object' && kind !== 'Array')
    throw new Error(`fit must return plain data that can be saved, but it holds an instance of ${kind}.`);
  Object.values(value as object).forEach(assertPlain);
}

/** A copy of a state, which must be one that a saved model gives back whole. */
export function plainData<State>(state: State): State {
  assertPlain(state);
  return structuredClone(state ?? null) as State;
}

export type NamedColumns = [name: string, values: Float64Array][];

const agree = (a: number, b: number): boolean =>
  Number.isFinite(a) && Number.isFinite(b)
    ? Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b)) + 1e-14
    : !Number.isFinite(a) && !Number.isFinite(b);

const MOST_EXTREMES = 12;

/** The last row of each column's least and greatest value. A leak that only marks rare events shows nowhere else. */
function extremesOf(columns: NamedColumns): number[] {
  const rows = columns.flatMap(([, values]) => {
    const known = finite(values).sort();
    return [values.lastIndexOf(known[0]), values.lastIndexOf(known[known.length - 1])];
  });
  return [...new Set(rows)].filter((row) => row >= 0).slice(0, MOST_EXTREMES);
}

/**
 * Makes the columns again with only so many of their rows, for each count and at their extremes, and refuses any whose
 * past then changes.
 */
export function assertCausal(
  who: string,
  whole: NamedColumns,
  counts: number[],
  fromFirst: (count: number) => NamedColumns,
): void {
  if (new Map(whole).size < whole.length) throw new Error('Two of its columns have the same name.');
  for (const count of new Set([...counts, ...extremesOf(whole).map((row) => row + 1)])) {
    if (!(count > 0 && count < (whole.at(0)?.[1].length ?? 0))) continue;
    let cut: Map<string, Float64Array>;
    try {
      cut = new Map(fromFirst(count));
    } catch (error) {
      // It may need more rows than that, but not every one.
      if (count === whole[0][1].length - 1) throw error;
      continue;
    }
    for (const [name, values] of whole) {
      const early = cut.get(name);
      const row = early ? early.findIndex((value, i) => !agree(value, values[i])) : 0;
      if (row < 0) continue;
      throw new TapecastError(
        'looks-ahead',
        `${who} sees the future: its ${name} at row ${row + 1} is ${values[row]}, but ${early?.[row] ?? 'absent'} once the later rows are cut off. ` +
          'Make each row from that row and earlier ones alone.',
      );
    }
  }
}
