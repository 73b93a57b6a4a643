import * as z from 'zod';
import { limits } from './limits.ts';

// What the schemas of saved states and of jobs are built from.

/** Unlike `z.number()`, it takes NaN and the infinities, which a loss or a criterion can be. */
export const real = z.custom<number>((value) => typeof value === 'number', 'expected a number');
export const reals = z.array(real);
export const floats = z.instanceof(Float64Array<ArrayBufferLike>);
export const singles = z.instanceof(Float32Array<ArrayBufferLike>);
export const names = z.array(z.string());
export const rowCount = z.int().min(0).max(limits.rows);
/** In milliseconds, within what a `Date` holds. */
export const timestamp = z.number().min(-8.64e15).max(8.64e15);

/** The value, if the schema takes it. Otherwise it throws what `refusal` makes of the first problem. */
export function checked<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  refusal: (problem: string) => Error,
): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw refusal(path.length > 0 ? `at ${path.join('.')}, ${message}` : message);
}
