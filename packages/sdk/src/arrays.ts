import { TapecastError } from '@tapecast/engine';

/** In a plain array, null and undefined stand for a missing value. */
export type PlainNumbers = readonly (number | null | undefined)[];
/** A typed array is used as it is, and a plain one is copied once. */
export type Numbers = Float64Array | PlainNumbers;
export type Numbers32 = Float32Array | PlainNumbers;
/** Milliseconds since 1970, or `Date`s. */
export type Times = Float64Array | readonly (number | Date)[];

/** Anything but a plain array passes unchanged, for the engine to check. */
function converterTo<Typed extends Float64Array | Float32Array | Int32Array>(
  Type: new (length: number) => Typed,
): (given: Typed | PlainNumbers, name: string) => Typed {
  return (given, name) => {
    if (!Array.isArray(given)) return given as Typed;
    const typed = new Type(given.length);
    for (let i = 0; i < given.length; i++) {
      const value: unknown = given[i] ?? NaN;
      if (typeof value !== 'number')
        throw new TapecastError(
          'bad-input',
          `${name}[${i}] must be a number, but is of type ${typeof value}.`,
        );
      typed[i] = value;
      if (typed instanceof Int32Array && typed[i] !== value)
        throw new TapecastError('bad-input', `${name}[${i}] must be a row's index, but got ${value}.`);
    }
    return typed;
  };
}

export const toFloat64 = converterTo<Float64Array>(Float64Array);
export const toFloat32 = converterTo<Float32Array>(Float32Array);
export const toInt32 = converterTo<Int32Array>(Int32Array);

export const toColumns = (columns: readonly Numbers[], name: string): Float64Array[] =>
  Array.isArray(columns)
    ? columns.map((column: Numbers, i) => toFloat64(column, `${name}[${i}]`))
    : (columns as Float64Array[]);

export const toTimes = (times: Times, name: string): Float64Array =>
  Array.isArray(times)
    ? toFloat64(
        times.map((time: number | Date) => (time instanceof Date ? time.getTime() : time)),
        name,
      )
    : (times as Float64Array);
